package registry

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{"": "lanes", "dlx": "dlx", "lanes-go": "lanes-go"} {
		if v, err := Lookup(name); err != nil || v.Name != want {
			t.Errorf("Lookup(%q) = %s, %v", name, v.Name, err)
		}
	}
	if _, err := Lookup("bitmaks"); err == nil || !strings.Contains(err.Error(), "did you mean bitmask?") {
		t.Errorf("a mistyped name gave %v", err)
	}
}

func TestLookupNamesEachKernel(t *testing.T) {
	byDefault, _ := Lookup("")
	if v, err := Lookup("lanes-" + byDefault.Kernel); err != nil || v.Kernel != byDefault.Kernel || !v.SharedTime {
		t.Errorf("the default's own kernel gave %+v, %v", v, err)
	}
	foreign := "lanes-neon"
	if runtime.GOARCH == "arm64" {
		foreign = "lanes-avx2"
	}
	if _, err := Lookup(foreign); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("%s gave %v", foreign, err)
	}
}

func TestRegisterAddsOrReplaces(t *testing.T) {
	builtIn := All()
	t.Cleanup(func() { variants = builtIn })
	Register(Variant{Name: "mine", Description: "first"})
	Register(Variant{Name: "mine", Description: "second"})
	added := All()[len(builtIn):]
	if !slices.EqualFunc(added, []string{"second"}, func(v Variant, want string) bool { return v.Description == want }) {
		t.Errorf("added %v", added)
	}
}
