package gpu

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"
)

// The choice of adapter is kept in the environment, so that every engine process that is started inherits it.
const (
	// AdapterVariable names the only adapter that Open may use, by its number in Adapters or by words of its name.
	AdapterVariable = "WEFT_ADAPTER"
	// preferenceVariable holds the String of the adapter that Open tries first.
	preferenceVariable = "WEFT_PREFERRED_ADAPTER"
)

// Adapter describes a GPU as one graphics API offers it.
type Adapter struct {
	Name     string // with " #2" after it for the second of two identical cards, and so on
	Backend  string
	Software bool // it runs on the CPU
	// Tiled is set for a GPU that draws one tile at a time in its own memory, and so must fetch a target that it loads.
	Tiled bool
	// Model holds the IDs of the vendor and of the chip. Different chips can share a name such as "Radeon Graphics".
	Model string
}

// String describes the adapter to the user. It is different for each adapter of one computer.
func (a Adapter) String() string {
	if a.Software {
		return fmt.Sprintf("%s, %s, on the CPU", a.Name, a.Backend)
	}
	return a.Name + ", " + a.Backend
}

// CacheKey names the files that hold what was measured on the adapter. It is safe as a file's name.
func (a Adapter) CacheKey() string {
	sum := sha256.Sum256([]byte(a.Model + " " + a.String()))
	return hex.EncodeToString(sum[:8])
}

// Adapters lists this computer's adapters from the best: discrete GPUs, then integrated ones, then the CPU.
// It loads every graphics driver, so it belongs in the engine's process.
func Adapters() []Adapter {
	instance := newInstance()
	if instance == nil {
		return nil
	}
	defer instance.Release()
	handles, adapters := enumerate(instance)
	for _, handle := range handles {
		handle.Release()
	}
	return adapters
}

// Prefer makes later calls of Open, in this process and in the processes that it starts, try one adapter first.
// The label is the adapter's String, or "" for the best. If that adapter is missing or fails, the best is used.
// Prefer replaces any choice that AdapterVariable made.
func Prefer(label string) {
	_ = os.Unsetenv(AdapterVariable)
	_ = os.Setenv(preferenceVariable, label) // it fails only for a label with a NUL, which names no adapter
}

// AdapterIsForced reports whether AdapterVariable names an adapter.
func AdapterIsForced() bool { return forcedAdapter() != "" }

func forcedAdapter() string { return strings.TrimSpace(os.Getenv(AdapterVariable)) }

// enumerate returns an instance's adapters from the best, and the description of each. The caller releases them.
func enumerate(instance *wgpu.Instance) ([]*wgpu.Adapter, []Adapter) {
	handles := instance.EnumerateAdapters(nil)
	slices.SortStableFunc(handles, func(a, b *wgpu.Adapter) int { return cmp.Compare(rank(a), rank(b)) })
	infos := make([]wgpu.AdapterInfo, len(handles))
	for i, handle := range handles {
		infos[i] = handle.GetInfo()
	}
	return handles, describe(infos)
}

// rank is lower for a better kind of adapter.
func rank(adapter *wgpu.Adapter) int {
	return slices.Index([]wgpu.AdapterType{
		wgpu.AdapterTypeDiscreteGPU, wgpu.AdapterTypeIntegratedGPU, wgpu.AdapterTypeUnknown, wgpu.AdapterTypeCPU,
	}, adapter.GetInfo().AdapterType)
}

var backendNames = map[wgpu.BackendType]string{
	wgpu.BackendTypeVulkan: "Vulkan", wgpu.BackendTypeMetal: "Metal", wgpu.BackendTypeD3D12: "Direct3D 12",
}

// tilingVendors holds the PCI IDs of Apple, Arm, Qualcomm, Imagination and Broadcom.
var tilingVendors = []uint32{0x106B, 0x13B5, 0x5143, 0x1010, 0x14E4}

func describe(infos []wgpu.AdapterInfo) []Adapter {
	adapters := make([]Adapter, len(infos))
	seen := map[string]int{}
	for i, info := range infos {
		a := Adapter{
			Name:     info.Name,
			Backend:  backendNames[info.BackendType],
			Software: info.AdapterType == wgpu.AdapterTypeCPU,
			Tiled:    info.BackendType == wgpu.BackendTypeMetal || slices.Contains(tilingVendors, info.VendorId),
			Model:    fmt.Sprintf("%04x:%04x", info.VendorId, info.DeviceId),
		}
		// The binding bundles two versions of the library. The older gives the chip's ID in place of its name.
		if strings.HasPrefix(info.Name, "0x") {
			a.Name = info.DriverDescription
		}
		label := a.String()
		seen[label]++
		if seen[label] > 1 {
			a.Name += fmt.Sprintf(" #%d", seen[label])
		}
		adapters[i] = a
	}
	return adapters
}

// candidates returns the numbers of the adapters that Open should try, in order.
func candidates(adapters []Adapter) ([]int, error) {
	if choice := forcedAdapter(); choice != "" {
		number, err := choose(adapters, choice)
		return []int{number}, err
	}
	var numbers []int
	for i, a := range adapters {
		if a.String() == os.Getenv(preferenceVariable) {
			numbers = slices.Insert(numbers, 0, i)
		} else {
			numbers = append(numbers, i)
		}
	}
	return numbers, nil
}

// listNumber matches a place in the list of adapters. A longer number, such as 4090, is part of a name.
var listNumber = regexp.MustCompile(`^-?\d\d?$`)

// choose returns the number of the one adapter that a user's choice names.
func choose(adapters []Adapter, choice string) (int, error) {
	var matches []int
	for i, a := range adapters {
		switch {
		case strings.EqualFold(a.String(), choice):
			return i, nil
		case listNumber.MatchString(choice):
			if choice == strconv.Itoa(i) {
				return i, nil
			}
		case containsWords(a.String(), choice):
			matches = append(matches, i)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	problem := fmt.Sprintf("there is no graphics adapter %q", choice)
	if len(matches) > 1 {
		problem = fmt.Sprintf("%q matches %d graphics adapters", choice, len(matches))
	}
	list := make([]string, len(adapters))
	for i, a := range adapters {
		list[i] = fmt.Sprintf("%d (%s)", i, a)
	}
	return 0, fmt.Errorf("%s; give --adapter or %s one of: %s", problem, AdapterVariable, strings.Join(list, ", "))
}

// containsWords reports whether each of the words is somewhere in the text, in upper or lower case.
func containsWords(text, words string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if !strings.Contains(strings.ToLower(text), word) {
			return false
		}
	}
	return true
}

func noAdapter() error {
	advice := "install the driver for your graphics card"
	if runtime.GOOS == "linux" {
		advice = "install your graphics card's Vulkan driver, or Mesa's for the CPU " +
			"(mesa-vulkan-drivers on Debian and Ubuntu)"
	}
	return errors.New("no graphics adapter found; " + advice)
}
