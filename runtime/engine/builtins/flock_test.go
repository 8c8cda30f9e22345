package builtins

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/pass/passtest"
)

func init() {
	sweepHints["points.boids"] = sweepHint{
		chain: "boids(count: 1000, pace: 2)",
		caps:  map[string]float64{"count": 2000},
		frame: 5,
	}
}

// kernelSource returns the text of one of a built-in effect's shaders.
func (f fixture) kernelSource(id effects.ID, program string) string {
	def, _ := f.Catalog.Lookup(id)
	return def.Programs[program].Source.Text
}

// These are the settings of the reference flock. The functions below follow the rules of flock.wgsl, and are named
// after its entry points. They represent points as complex numbers.
const (
	flockCount      = 1500
	flockSeed       = 4
	flockHawks      = 2
	flockSide       = 96
	flockTime       = 0.3
	flockPace       = 1.5
	flockSight      = 4.0
	flockAlignment  = 0.6
	flockCohesion   = 0.7
	flockSeparation = 0.3
	flockWind       = 0.8
	flockCells      = 3 * flockSide * flockSide
)

func flockPoint(numbers []float32, i int) complex128 {
	return complex(float64(numbers[2*i]), float64(numbers[2*i+1]))
}

func flockScale(k float64, p complex128) complex128 { return complex(k, 0) * p }

func flockAppend(numbers []float32, a, b complex128) []float32 {
	return append(numbers, float32(real(a)), float32(imag(a)), float32(real(b)), float32(imag(b)))
}

// flockRandom returns two random numbers from 0 to 1 for bird i. Each value of draw gives another pair.
func flockRandom(i, draw int) (x, y float64) {
	bits := uint32(i)*0x8f2d6a35 + uint32(draw)*0x5c47b9e3 + flockSeed*0xd3a1748b%(1<<32)
	bits = (bits ^ bits>>15) * 0xa96c35d7
	bits = (bits ^ bits>>14) * 0x6b53e2ad
	bits ^= bits >> 16
	return float64(bits&0xffff) / 0xffff, float64(bits>>16) / 0xffff
}

func flockHatch() (birds []float32) {
	phase, _ := flockRandom(0, 2)
	for i := range flockCount {
		x, y := flockRandom(i, 0)
		place, length := flockRandom(i%63, 1)
		along := math.Sqrt(x) * (0.7 + 0.3*length)
		across := place - 0.5 + 0.12*(y-0.5)*math.Abs(y-0.5)
		angle := 2*math.Pi*(float64(i%3)/3+phase) + 4.5*along + 1.3*across
		birds = flockAppend(birds, cmplx.Rect(0.03+0.47*along, angle), cmplx.Rect(1, angle+1.1+0.8*across))
	}
	return birds
}

func flockCell(flock, x, y int) int {
	return (flock*flockSide+(y+10*flockSide)%flockSide)*flockSide + (x+10*flockSide)%flockSide
}

// flockCorners visits the four cells around a bird.
func flockCorners(birds []float32, i int, visit func(cell int, share float64)) {
	at := flockScale(100/flockSight, flockPoint(birds, 2*i)) + cmplx.Rect(7, 6*math.Pi*flockTime)
	for corner := range 4 {
		x, y := math.Floor(real(at))+float64(corner%2), math.Floor(imag(at))+float64(corner/2)
		visit(flockCell(i%3, int(x), int(y)), (1-math.Abs(x-real(at)))*(1-math.Abs(y-imag(at))))
	}
}

func flockBin(birds []float32) []int32 {
	tally := make([]int32, 3*flockCells)
	for i := range flockCount {
		flockCorners(birds, i, func(cell int, share float64) {
			for j, amount := range []float32{1, birds[4*i+2], birds[4*i+3]} {
				tally[3*cell+j] += int32(math.Floor(64*share*float64(amount) + 0.5))
			}
		})
	}
	return tally
}

func flockSurvey(tally []int32) (advice []float32) {
	for cell := range flockCells {
		if tally[3*cell] == 0 {
			advice = flockAppend(advice, 0, 0)
			continue
		}
		var far, near float64
		var toFar, toNear, velocity complex128
		for i := range 25 {
			x, y := i%5-2, i/5-2
			sums := tally[3*flockCell(cell/flockSide/flockSide, cell%flockSide+x, cell/flockSide%flockSide+y):]
			wide := math.Exp2(-0.25 * float64(x*x+y*y))
			narrow := math.Exp2(-1.5 * float64(x*x+y*y))
			weight := float64(sums[0])
			offset := complex(float64(x), float64(y))
			far += wide * weight
			toFar += flockScale(wide*weight, offset)
			near += narrow * weight
			toNear += flockScale(narrow*weight, offset)
			velocity += flockScale(narrow, complex(float64(sums[1]), float64(sums[2])))
		}
		crowding := min(0.33*near/(2.1*64*(flockCount/3)*1e-4*flockSight*flockSight), 8)
		cohesion := flockScale(flockCohesion/far, toFar)
		separation := flockScale(2*flockSeparation*crowding/near, toNear)
		advice = flockAppend(advice, cohesion-separation, flockScale(1/near, velocity))
	}
	return advice
}

// flockSky returns the force of the wind, the hawks and the edges of a square picture.
func flockSky(place complex128, flock int) (force complex128) {
	const turn = 2 * math.Pi * flockTime
	for i := 1.0; i <= 4; i++ {
		along := cmplx.Rect(1, 2.4*i+flockSeed)
		phase := (3+2.5*i)*real(place/along) + turn*(2*math.Mod(i, 2)-1) + 0.7*i*float64(flock)
		force += flockScale(0.7*flockWind*math.Sin(phase)/math.Sqrt(i), 1i*along)
	}
	for i := 0.0; i < flockHawks; i++ {
		away := place - 0.35*complex(math.Sin((1+i)*turn+1.9*(i+flockSeed)), math.Sin((2-i)*turn+2.6*(i+flockSeed)))
		force += flockScale(25*math.Exp2(-150*real(away*cmplx.Conj(away))), away)
	}
	out := min(max((2*cmplx.Abs(place)-0.7)/0.6, 0), 1)
	return force - flockScale(2*(0.1+1.5*out*out*(3-2*out)), place)
}

func flockSteer(birds, advice []float32) (next []float32) {
	for i := range flockCount {
		place := flockPoint(birds, 2*i)
		velocity := flockPoint(birds, 2*i+1)
		follow := -1.2 * flockAlignment * velocity
		flockCorners(birds, i, func(cell int, share float64) {
			follow += flockScale(1.2*share, flockPoint(advice, 2*cell)+flockAlignment*flockPoint(advice, 2*cell+1))
		})
		x, y := flockRandom(i, 3)
		wander := cmplx.Rect(0.5, 2*math.Pi*(977*x+math.Copysign(5*flockTime, x-0.5)))
		stray := 0.05 + 0.9*math.Pow(y, 6)
		velocity += 0.06 * flockPace * (follow + flockScale(stray, wander-follow) + flockSky(place, i%3))
		speed := cmplx.Abs(velocity)
		velocity = flockScale(min(speed+0.04*flockPace*(0.85+0.3*x-speed), 2)/speed, velocity)
		next = flockAppend(next, place+0.004*flockPace*velocity, velocity)
	}
	return next
}

func TestBoidsKernelsMatchAReference(t *testing.T) {
	r := passtest.New(t)
	source := newFixture(t).kernelSource("points.boids", "flock")
	uniforms := map[string][]float64{
		"count":      {flockCount},
		"seed":       {flockSeed},
		"hawks":      {flockHawks},
		"pace":       {flockPace},
		"sight":      {flockSight},
		"alignment":  {flockAlignment},
		"cohesion":   {flockCohesion},
		"separation": {flockSeparation},
		"wind":       {flockWind},
	}
	run := func(entry string, threads int, buffers map[string][]byte) {
		buffers["inputs"] = pass.Bytes([]float32{flockTime, 100, 100, 1})
		r.Compute(passtest.Kernel{
			WGSL:       source,
			EntryPoint: entry,
			Buffers:    buffers,
			Workgroups: [3]int{(threads + 63) / 64},
			Uniforms:   uniforms,
		})
	}
	birds := make([]float32, 4*(flockCount+64))
	run("hatch", flockCount, map[string][]byte{"next": pass.Bytes(birds)})
	birds = birds[:4*flockCount]
	passtest.Match(t, birds, flockHatch(), 1e-3)

	tally := slices.Repeat([]int32{9}, 3*flockCells)
	run("clear", len(tally), map[string][]byte{"tally": pass.Bytes(tally)})
	run("bin", flockCount, map[string][]byte{"birds": pass.Bytes(birds), "tally": pass.Bytes(tally)})
	passtest.Match(t, tally, flockBin(birds), 2) // A share that ends in a half may be rounded either way.

	advice := slices.Repeat([]float32{9}, 4*flockCells)
	run("survey", flockCells, map[string][]byte{"totals": pass.Bytes(tally), "advice": pass.Bytes(advice)})
	passtest.Match(t, advice, flockSurvey(tally), 1e-3)

	next := make([]float32, len(birds))
	run("steer", flockCount, map[string][]byte{
		"birds":  pass.Bytes(birds),
		"advice": pass.Bytes(advice),
		"next":   pass.Bytes(next),
	})
	passtest.Match(t, next, flockSteer(birds, advice), 1e-3)
}

func TestBoidsFlyTheSameEachTime(t *testing.T) {
	f := newFixture(t)
	const chain = "boids(count: 3000, pace: 3)"
	first := f.draw(chain, 48, 32, 12)
	if _, most := first.diff(f.draw(chain, 48, 32, 12)); most > 0 {
		t.Errorf("a second flight differs by %v", most)
	}
	if mean, _ := first.diff(f.draw(chain, 48, 32, 0)); mean < 5 {
		t.Errorf("the flocks have moved by only %v", mean)
	}
}
