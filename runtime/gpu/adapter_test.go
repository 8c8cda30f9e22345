package gpu

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

// workstation has two identical cards, one of which is offered by two APIs, and an integrated GPU.
// The last is described as the newer of the bundled libraries does it.
var workstation = describe([]wgpu.AdapterInfo{
	{Name: "0x2684", DriverDescription: "NVIDIA GeForce RTX 4090", BackendType: wgpu.BackendTypeVulkan},
	{Name: "0x2684", DriverDescription: "NVIDIA GeForce RTX 4090", BackendType: wgpu.BackendTypeVulkan},
	{Name: "0x2684", DriverDescription: "NVIDIA GeForce RTX 4090", BackendType: wgpu.BackendTypeD3D12},
	{Name: "AMD Radeon 780M", DriverDescription: "Mesa 24.1", BackendType: wgpu.BackendTypeVulkan},
})

func TestChoosingAnAdapter(t *testing.T) {
	for choice, want := range map[string]int{
		"0": 0, "2": 2, " 3 ": 3, "radeon": 3, "780": 3, "#2": 1, "4090 direct3d": 2,
		"NVIDIA GeForce RTX 4090, Vulkan": 0,
	} {
		t.Setenv(AdapterVariable, choice)
		if got, err := candidates(workstation); err != nil || !slices.Equal(got, []int{want}) {
			t.Errorf("%q gives %v, %v; want adapter %d alone", choice, got, err, want)
		}
	}
}

func TestAWrongChoiceListsTheAdapters(t *testing.T) {
	const list = "one of: 0 (NVIDIA GeForce RTX 4090, Vulkan), 1 (NVIDIA GeForce RTX 4090 #2, Vulkan), " +
		"2 (NVIDIA GeForce RTX 4090, Direct3D 12), 3 (AMD Radeon 780M, Vulkan)"
	for choice, want := range map[string]string{
		"intel":  `there is no graphics adapter "intel"`,
		"12":     `there is no graphics adapter "12"`,
		"-1":     `there is no graphics adapter "-1"`,
		"nvidia": `"nvidia" matches 3 graphics adapters`,
	} {
		_, err := choose(workstation, choice)
		if err == nil || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), list) {
			t.Errorf("%q gives %v", choice, err)
		}
	}
}

func TestAPreferredAdapterIsTriedFirst(t *testing.T) {
	t.Setenv(preferenceVariable, "")
	for label, want := range map[string][]int{
		workstation[1].String(): {1, 0, 2, 3},
		"Unplugged, Vulkan":     {0, 1, 2, 3},
		"":                      {0, 1, 2, 3},
	} {
		t.Setenv(AdapterVariable, "3")
		Prefer(label)
		if got, err := candidates(workstation); err != nil || !slices.Equal(got, want) || AdapterIsForced() {
			t.Errorf("%q gives %v, %v; want %v", label, got, err, want)
		}
	}
}

func TestAdaptersDoNotShareACacheKey(t *testing.T) {
	namesakes := []Adapter{
		describe([]wgpu.AdapterInfo{{Name: "AMD Radeon Graphics", DeviceId: 0x1636}})[0],
		describe([]wgpu.AdapterInfo{{Name: "AMD Radeon Graphics", DeviceId: 0x15bf}})[0],
	}
	owners := map[string]Adapter{}
	for _, a := range slices.Concat(workstation, namesakes) {
		if other, taken := owners[a.CacheKey()]; taken {
			t.Errorf("%+v has the key of %+v", a, other)
		}
		owners[a.CacheKey()] = a
	}
}

// installTwoDrivers makes Vulkan load Mesa's CPU driver twice, as if the computer had two identical cards.
func installTwoDrivers(t *testing.T) {
	manifests, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
	if manifests == nil {
		t.Skip("Mesa's Vulkan driver for the CPU is not installed")
	}
	for _, manifest := range manifests {
		second := filepath.Join(t.TempDir(), "second.json")
		if err := os.Symlink(manifest, second); err != nil {
			t.Fatal(err)
		}
		manifests = append(manifests, second)
	}
	t.Setenv("VK_ICD_FILENAMES", strings.Join(manifests, ":"))
}

func TestOpenUsesTheChosenAdapter(t *testing.T) {
	installTwoDrivers(t)
	adapters := Adapters()
	if len(adapters) != 2 || adapters[0].String() == adapters[1].String() {
		t.Fatalf("the adapters are %v", adapters)
	}
	for choice, want := range map[string]Adapter{"": adapters[0], "1": adapters[1]} {
		t.Setenv(AdapterVariable, choice)
		d, err := Open()
		if err != nil {
			t.Fatal(err)
		}
		if d.Adapter != want {
			t.Errorf("%q opens %v, want %v", choice, d.Adapter, want)
		}
		d.Close()
	}
	t.Setenv(AdapterVariable, "llvmpipe")
	if _, err := Open(); err == nil || !strings.Contains(err.Error(), "1 ("+adapters[1].String()) {
		t.Errorf("an ambiguous name gives %v", err)
	}
}

func TestOnlyATileBasedAdapterClearsWhatADrawOverwrites(t *testing.T) {
	for _, tt := range []struct {
		info wgpu.AdapterInfo
		want wgpu.LoadOp
	}{
		{wgpu.AdapterInfo{Name: "NVIDIA", VendorId: 0x10DE, BackendType: wgpu.BackendTypeVulkan}, wgpu.LoadOpLoad},
		{wgpu.AdapterInfo{Name: "llvmpipe", VendorId: 0x10005, AdapterType: wgpu.AdapterTypeCPU}, wgpu.LoadOpLoad},
		{wgpu.AdapterInfo{Name: "Apple M2", BackendType: wgpu.BackendTypeMetal}, wgpu.LoadOpClear},
		{wgpu.AdapterInfo{Name: "Adreno", VendorId: 0x5143, BackendType: wgpu.BackendTypeD3D12}, wgpu.LoadOpClear},
	} {
		tiled := describe([]wgpu.AdapterInfo{tt.info})[0].Tiled
		load := func(a Attachment) wgpu.LoadOp { return loadOp(a.clears(tiled)) }
		if got := load(Attachment{Overwrites: true}); got != tt.want {
			t.Errorf("%s: an overwritten target has the operation %v, want %v", tt.info.Name, got, tt.want)
		}
		cleared := Attachment{Clear: true, Overwrites: true}
		if load(Attachment{}) != wgpu.LoadOpLoad || load(cleared) != wgpu.LoadOpClear {
			t.Errorf("%s: a target is not loaded or cleared as its draw asks", tt.info.Name)
		}
	}
}
