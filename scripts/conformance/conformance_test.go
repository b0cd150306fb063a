package conformance

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/proc"
)

func TestEventsBlameTheInnermostTest(t *testing.T) {
	const events = `go: downloading x
{"Action":"run","Package":"p","Test":"A"}
{"Action":"run","Package":"p","Test":"A/ok"}
{"Action":"pass","Package":"p","Test":"A/ok"}
{"Action":"run","Package":"p","Test":"A/bad"}
{"Action":"fail","Package":"p","Test":"A/bad"}
{"Action":"fail","Package":"p","Test":"A"}
{"Action":"run","Package":"p","Test":"Crash"}
{"Action":"fail","Package":"p"}
{"Action":"fail","Package":"unbuilt"}
`
	got := map[string]outcome{}
	err := readEvents(strings.NewReader(events), func(p packageResult) error {
		for test, result := range p.Tests {
			got[p.Package+" "+test] = result
		}
		return nil
	})
	want := map[string]outcome{"p A/ok": passed, "p A/bad": failed, "p Crash": failed, "unbuilt " + wholePackage: failed}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyListedAndStockFailuresPass(t *testing.T) {
	expected, err := loadExpected(fstest.MapFS{"exp.txt": {Data: []byte("# comment\r\n\r\np Listed names a shape\r\n")}}, "exp,other")
	if err != nil {
		t.Fatal(err)
	}
	r := &run{expected: expected}
	for _, test := range []struct {
		name    string
		result  outcome
		inStock []string
		ok      bool
	}{
		{"Plain", passed, nil, true},
		{"Plain", failed, nil, false},
		{"Plain", failed, []string{"Plain"}, true},
		{"Listed", failed, nil, true},
		{"Listed", passed, nil, false},
	} {
		counts := r.tally(checked{packageResult{Package: "p", Tests: map[string]outcome{test.name: test.result}}, test.inStock})
		if table, ok := r.table([]row{counts}); ok != test.ok {
			t.Errorf("%+v:\n%s", test, table)
		}
	}
}

func TestAListedPanicHidesNoOtherTest(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod": {Data: []byte("module p\n")},
		"p_test.go": {Data: []byte(`package p
			import "testing"
			func TestListed(t *testing.T) { panic("expected") }
			func TestLater(t *testing.T) { t.Fail() }`)},
	})
	goCmd, goErr := proc.HostGo("local")
	if err := errors.Join(err, goErr); err != nil {
		t.Fatal(err)
	}
	r := &run{expected: map[testID]string{{"p", "TestListed"}: "it panics"}}
	suite := testSuite{goCmd: goCmd.In(dir).With("GOWORK=off")}
	err = goTest(t.Context(), suite.goCmd, suite, []string{"p"}, nil, func(result packageResult) error {
		result, err := r.pastPanics(t.Context(), suite, nil, result)
		if want := (map[string]outcome{"TestListed": failed, "TestLater": failed}); !maps.Equal(result.Tests, want) {
			t.Errorf("got %v", result.Tests)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestACrashCannotBeListed(t *testing.T) {
	if _, err := loadExpected(fstest.MapFS{"exp.txt": {Data: []byte("p (package) crashes")}}, "exp"); err == nil {
		t.Error("it was accepted")
	}
}
