package bezier

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/canvas"
)

// String writes the path as SVG path data, with the name of its operation before each shape that does not add.
// Parse gives the same path again, except for the outer handles at the ends of an open shape.
func (p Path) String() string {
	var words []string
	write := func(command string, points ...Point) {
		words = append(words, command)
		for _, point := range points {
			words = append(words, strconv.FormatFloat(point.X, 'f', -1, 64), strconv.FormatFloat(point.Y, 'f', -1, 64))
		}
	}
	for _, s := range p {
		if s.Operation != Add {
			write(s.Operation.String())
		}
		write("M", s.Anchors[0].At)
		for i := range s.Segments() {
			switch c := s.Segment(i); {
			case !c.IsLine():
				write("C", c[1:]...)
			case i+1 < len(s.Anchors) || c[0] == c[3]: // Z stands for any other closing line.
				write("L", c[3])
			}
		}
		if s.Closed {
			write("Z")
		}
	}
	return strings.Join(words, " ")
}

// argumentCounts has the number of arguments of each command.
var argumentCounts = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// Parse reads SVG path data, in which the name of an operation may come before any M. With an error, it also returns
// what came before the fault.
func Parse(text string) (Path, error) {
	p := parser{Scanner: Scanner{Rest: text}}
	for p.Skip(); p.Rest != ""; p.Skip() {
		if expected := p.step(); expected != "" {
			return p.path, fmt.Errorf("at character %d of the path, expected %s", len(text)-len(p.Rest)+1, expected)
		}
	}
	if p.named {
		return p.path, fmt.Errorf("the path ends after %q, where a shape should begin", p.operation)
	}
	return p.path, nil
}

type parser struct {
	Scanner
	path      Path
	operation Operation // of the next shape
	named     bool      // An operation has been read, and its shape has not.
	command   byte      // the one that bare numbers repeat; 0 for none
	last      byte      // the command before, in lower case
	at        Point
	control   Point // the last control point, which S and T reflect
}

// step reads one command or operation. After a fault, it returns what it expected.
func (p *parser) step() (expected string) {
	isNext := func(name string) bool { return strings.HasPrefix(p.Rest, name) }
	if i := slices.IndexFunc(operationNames, isNext); i >= 0 && !p.named {
		p.Rest = p.Rest[len(operationNames[i]):]
		p.operation = Operation(i)
		p.named = true
		return ""
	}
	const lowerCase = 0x20
	_, isCommand := argumentCounts[p.Rest[0]|lowerCase]
	switch {
	case (p.named || len(p.path) == 0) && p.Rest[0]|lowerCase != 'm':
		return "M, which begins a shape"
	case isCommand:
		p.command = p.Rest[0]
		p.Rest = p.Rest[1:]
	case p.last == 'z':
		return "a command"
	}
	command := p.command | lowerCase
	var args [7]float64
	for i := range argumentCounts[command] {
		read := p.Number
		if command == 'a' && (i == 3 || i == 4) {
			read = p.flag
		}
		number, ok := read()
		if !ok {
			return fmt.Sprintf("a number for %c", p.command)
		}
		args[i] = number
	}
	var origin Point
	if command == p.command {
		origin = p.at
	}
	p.draw(command, origin, args)
	p.last = command
	if command == 'm' { // Further numbers draw lines.
		p.command -= 'm' - 'l'
	}
	return ""
}

func (p *parser) draw(command byte, origin Point, args [7]float64) {
	point := func(i int) Point { return origin.Add(Point{X: args[i], Y: args[i+1]}) }
	reflected := func(after string) Point {
		if strings.IndexByte(after, p.last) < 0 {
			return p.at
		}
		return p.at.Mul(2).Sub(p.control)
	}
	if command != 'm' && command != 'z' && p.last == 'z' {
		p.move(p.at)
	}
	switch command {
	case 'm':
		p.move(point(0))
	case 'l':
		p.line(point(0))
	case 'h':
		p.line(Point{X: origin.X + args[0], Y: p.at.Y})
	case 'v':
		p.line(Point{X: p.at.X, Y: origin.Y + args[0]})
	case 'c':
		p.cubic(point(0), point(2), point(4))
	case 's':
		p.cubic(reflected("cs"), point(0), point(2))
	case 'q':
		p.quadratic(point(0), point(2))
	case 't':
		p.quadratic(reflected("qt"), point(0))
	case 'a':
		p.arc(Point{X: math.Abs(args[0]), Y: math.Abs(args[1])}, args[2], args[3] != 0, args[4] != 0, point(5))
	case 'z':
		p.closeShape()
	}
}

func (p *parser) move(to Point) {
	p.path = append(p.path, Shape{Anchors: []Anchor{Corner(to)}, Operation: p.operation})
	p.operation = Add
	p.named = false
	p.at = to
}

func (p *parser) line(to Point) { p.cubic(p.at, to, to) }

func (p *parser) cubic(first, second, to Point) {
	s := &p.path[len(p.path)-1]
	s.Anchors[len(s.Anchors)-1].Out = first
	s.Anchors = append(s.Anchors, Anchor{At: to, In: second, Out: to})
	p.at = to
	p.control = second
}

func (p *parser) quadratic(control, to Point) {
	p.cubic(lerp(p.at, control, 2.0/3), lerp(to, control, 2.0/3), to)
	p.control = control
}

// closeShape closes the last shape. If that has come back to its start, its two ends become one anchor.
func (p *parser) closeShape() {
	s := &p.path[len(p.path)-1]
	last := len(s.Anchors) - 1
	if !s.Closed && last > 0 && p.at.Sub(s.Anchors[0].At).Length() < 1e-9 {
		s.Anchors[0].In = s.Anchors[last].In
		s.Anchors = s.Anchors[:last]
	}
	s.Closed = true
	p.at = s.Anchors[0].At
}

// arc adds an arc of an ellipse, as curves of at most an eighth of a turn each. Radii that are too short are enlarged.
func (p *parser) arc(radii Point, degrees float64, large, positive bool, to Point) {
	// In the space that toPath maps from, the ellipse is a unit circle, and the chord's middle is the origin.
	middle := lerp(p.at, to, 0.5)
	toPath := canvas.Identity().Translate(middle.X, middle.Y).Rotate(degrees*math.Pi/180).Scale(radii.X, radii.Y)
	end := toPath.Inverse().Apply(to)
	half := end.Length()
	if !(half > 1e-9 && half < math.Inf(1)) {
		p.line(to)
		return
	}
	if half > 1 {
		toPath = toPath.Scale(half, half)
		end = end.Mul(1 / half)
		half = 1
	}
	centre := Point{X: -end.Y, Y: end.X}.Mul(math.Sqrt(1-half*half) / half)
	sweep := 2 * math.Asin(half)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if large == positive {
		centre = centre.Mul(-1)
	}
	pieces := math.Ceil(sweep / (math.Pi / 4))
	if !positive {
		sweep = -sweep
	}
	toPath = toPath.Translate(centre.X, centre.Y)
	handle := 4.0 / 3 * math.Tan(sweep/pieces/4)
	tangent := func(radius Point) Point { return Point{X: -radius.Y, Y: radius.X}.Mul(handle) }
	from := end.Mul(-1).Sub(centre)
	for piece := 1.0; piece <= pieces; piece++ {
		next := canvas.Identity().Rotate(sweep / pieces).Apply(from)
		at := toPath.Apply(next)
		if piece == pieces {
			at = to
		}
		p.cubic(toPath.Apply(from.Add(tangent(from))), toPath.Apply(next.Sub(tangent(next))), at)
		from = next
	}
}

// Scanner reads numbers as SVG writes them, where "1-2.5.5" is three.
type Scanner struct{ Rest string }

// Skip passes white space and commas.
func (s *Scanner) Skip() { s.Rest = strings.TrimLeft(s.Rest, " \t\r\n\f,") }

// Number reads a number, and reports whether there is one.
func (s *Scanner) Number() (float64, bool) {
	s.Skip()
	// pass returns the end of a run of at most that many of some characters.
	pass := func(at int, characters string, most int) int {
		for ; most > 0 && at < len(s.Rest) && strings.IndexByte(characters, s.Rest[at]) >= 0; most-- {
			at++
		}
		return at
	}
	digits := func(at int) int { return pass(at, "0123456789", len(s.Rest)) }
	end := digits(pass(digits(pass(0, "+-", 1)), ".", 1))
	if exponent := pass(end, "eE", 1); exponent > end {
		if signed := pass(exponent, "+-", 1); digits(signed) > signed {
			end = digits(signed)
		}
	}
	number, err := strconv.ParseFloat(s.Rest[:end], 64)
	if err != nil {
		return 0, false
	}
	s.Rest = s.Rest[end:]
	return number, true
}

// flag reads a 0 or a 1, which needs nothing after it.
func (s *Scanner) flag() (float64, bool) {
	s.Skip()
	if s.Rest == "" || s.Rest[0] != '0' && s.Rest[0] != '1' {
		return 0, false
	}
	flag := float64(s.Rest[0] - '0')
	s.Rest = s.Rest[1:]
	return flag, true
}
