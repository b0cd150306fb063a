package mode

import "testing"

func TestShownIn(t *testing.T) {
	for _, test := range []struct {
		mode    Mode
		version string
		want    bool
	}{
		{Baseline, "go1.27.3", true},
		{"noregabi", "go1.27.3", false}, // as stock Go ignores it
		{"noregabi", "go1.27.3 X:noregabiargs", false},
		{"noregabiargs", "go1.27.3 X:noregabiwrappers,noregabiargs", false},
		{"noregabi", "go1.27.3 X:noregabiwrappers,noregabiargs", true},
		{"fullstencil,noregabi,noregabiargs", "go1.27.3 X:noregabiwrappers,noregabiargs,fullstencil", true},
	} {
		if got := test.mode.ShownIn(test.version); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
