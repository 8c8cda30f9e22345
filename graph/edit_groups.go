package graph

import "fmt"

// GroupNodes puts nodes in a new group, taking them out of any other.
type GroupNodes struct {
	Nodes []NodeID
	Name  string
}

// Label implements Edit.
func (GroupNodes) Label() string { return "Group" }

// Apply implements Edit.
func (e GroupNodes) Apply(doc *Document) (*Document, error) {
	id := Namer{}.Group(doc)
	next, err := doc.change(func(n *Node) bool { return assign(&n.Group, id) }, e.Nodes...)
	if err != nil || next == doc {
		return next, err
	}
	next.Groups = with(doc.Groups, id, Group{Name: e.Name})
	next.dropEmptyGroups()
	return next, nil
}

// Ungroup takes nodes out of their groups. A group is removed when its last node leaves it.
type Ungroup struct{ Nodes []NodeID }

// Label implements Edit.
func (Ungroup) Label() string { return "Ungroup" }

// Apply implements Edit.
func (e Ungroup) Apply(doc *Document) (*Document, error) {
	next, err := doc.change(func(n *Node) bool { return assign(&n.Group, "") }, e.Nodes...)
	if err == nil && next != doc {
		next.dropEmptyGroups()
	}
	return next, err
}

// RenameGroup sets a group's name.
type RenameGroup struct {
	Group GroupID
	Name  string
}

// Label implements Edit.
func (RenameGroup) Label() string { return "Rename group" }

// Apply implements Edit.
func (e RenameGroup) Apply(doc *Document) (*Document, error) {
	group, ok := doc.Groups[e.Group]
	if !ok {
		return nil, fmt.Errorf("there is no group %q", e.Group)
	}
	if !assign(&group.Name, e.Name) {
		return doc, nil
	}
	next := *doc
	next.Groups = with(doc.Groups, e.Group, group)
	return &next, nil
}

// dropEmptyGroups removes the groups that have no nodes. It modifies d, which must not be shared yet.
func (d *Document) dropEmptyGroups() {
	if len(d.Groups) == 0 {
		return
	}
	used := map[GroupID]Group{}
	for _, n := range d.Nodes {
		if group, ok := d.Groups[n.Group]; ok {
			used[n.Group] = group
		}
	}
	d.Groups = used
}
