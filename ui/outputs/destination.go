package outputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/stream"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// destinationControls say what an output shows, and where.
type destinationControls struct {
	name, address widget.Field
	node, place   widget.Dropdown
	size          [2]widget.Slider
	bitrate       [1]widget.Slider
}

// place is one entry of the list of destinations.
type place struct {
	widget.Item
	destination stage.Destination
}

// senders lists the kinds of sender, each with the address that it starts with.
var senders = []struct {
	kind           stream.Kind
	label, example string
}{
	{stream.PipeWire, "Another program, through PipeWire", "pipewire:Weft"},
	{stream.SRT, "An SRT stream", "srt://127.0.0.1:9000"},
	{stream.RTMP, "An RTMP server", "rtmp://127.0.0.1/live/key"},
	{stream.Recording, "A recording", "record:~/Weft.mp4"},
}

func (f *form) destinationRows() {
	c := f.c
	c.Fill(c.Top(f.rest, 1), theme.Raised)
	c.Top(f.rest, theme.Pad)
	f.nodeRow()
	f.placeRow()
	if f.output.IsSender() {
		f.senderRows()
	}
	if f.status.Fault != nil {
		f.paragraph("Not showing: "+f.status.Fault.Error(), theme.Caption.In(theme.Caution))
	} else {
		f.paragraph(f.status.Text, theme.Caption.In(theme.Output))
	}
	o := f.output
	if name, ok := f.name.Layout(c, f.labelled("Name"), o.Name, theme.Body); ok {
		o.Name = strings.TrimSpace(name)
		f.edit("Rename an output", o, widget.Began)
	}
}

func (f *form) nodeRow() {
	doc := f.st.Doc
	o := f.output
	item := func(id graph.NodeID) widget.Item {
		if doc.Nodes[id] == nil {
			return widget.Item{Label: "The project's output", Checked: doc.Nodes[o.Node] == nil}
		}
		return widget.Item{Label: f.st.Title(doc.Nodes[id]), Detail: string(id), Checked: id == o.Node}
	}
	var ids []graph.NodeID
	i, ok := f.node.Layout(f.c, f.labelled("Shows"), item(o.Node), func() (items []widget.Item) {
		ids = append([]graph.NodeID{""}, slices.DeleteFunc(doc.IDs(), f.drawsNothing)...)
		for _, id := range ids {
			items = append(items, item(id))
		}
		return items
	})
	if o.Node != "" && doc.Nodes[o.Node] == nil {
		f.paragraph(fmt.Sprintf("This project has no node %s.", o.Node), theme.Caption.In(theme.Caution))
	}
	if ok {
		o.Node = ids[i]
		f.edit("Choose an output's node", o, widget.Began)
	}
}

func (f *form) drawsNothing(id graph.NodeID) bool {
	def, known := f.st.Catalog.Lookup(f.st.Doc.Nodes[id].Effect)
	return known && len(def.Outputs()) == 0
}

// places lists the destinations that the output can have, its present one among them.
func (f *form) places() []place {
	places := []place{
		{Item: widget.Item{Label: "A spare display, or a window"}},
		{widget.Item{Label: "A window"}, stage.Destination{Windowed: true}},
	}
	for i, d := range f.host.Displays() {
		size := fmt.Sprintf("%d × %d", d.Bounds.Dx(), d.Bounds.Dy())
		item := widget.Item{Label: d.Name, Detail: size, Divided: i == 0}
		if d.Main {
			item.Detail += ", has the editor"
		}
		places = append(places, place{item, stage.Destination{Display: d.Name}})
	}
	present := f.output.Destination
	for i, s := range senders {
		destination := stage.Destination{Send: s.example, Width: present.Width, Height: present.Height}
		if strings.HasPrefix(strings.ToLower(present.Send), string(s.kind)) {
			destination = present
		}
		places = append(places, place{widget.Item{Label: s.label, Divided: i == 0}, destination})
	}
	if !slices.ContainsFunc(places, func(p place) bool { return p.destination == present }) {
		places = append(places, place{widget.Item{Label: present.Send + present.Display}, present})
	}
	return places
}

func (f *form) placeRow() {
	o := f.output
	places := f.places()
	current := slices.IndexFunc(places, func(p place) bool { return p.destination == o.Destination })
	places[current].Checked = true
	i, ok := f.place.Layout(f.c, f.labelled("Goes to"), places[current].Item, func() (items []widget.Item) {
		for _, p := range places {
			items = append(items, p.Item)
		}
		return items
	})
	if ok {
		o.Destination = places[i].destination
		f.edit("Choose an output's destination", o, widget.Began)
	}
}

func (f *form) senderRows() {
	o := f.output
	address, ok := f.address.Layout(f.c, f.labelled("Address"), o.Send, theme.Body)
	address = strings.TrimSpace(address)
	if ok && address != "" {
		o.Send = address
		f.edit("Change a sender's address", o, widget.Began)
	}
	pixels := widget.Scale{Min: 1, Max: stage.MaxSize, Whole: true, Loose: true}
	width, height := float64(f.status.Size.X), float64(f.status.Size.Y)
	phase := f.numbers("Size", f.size[:], number{"width", &width, 1, pixels}, number{"height", &height, 1, pixels})
	if phase != widget.Unchanged {
		o.Width, o.Height = int(width), int(height)
		f.edit("Change a sender's size", o, phase)
	}
	if address, err := stream.Parse(o.Send); err != nil || address.Kind == stream.PipeWire {
		return
	}
	megabits := float64(o.Bitrate) / 1000
	limit := number{"limit", &megabits, 1, widget.Scale{Max: stage.MaxBitrate / 1000, Step: 0.5}}
	if phase := f.numbers("Mbit/s", f.bitrate[:], limit); phase != widget.Unchanged {
		o.Bitrate = int(megabits * 1000)
		f.edit("Change a sender's bit rate", o, phase)
	}
}
