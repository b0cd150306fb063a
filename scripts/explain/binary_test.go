package explain

import "testing"

func TestSymbolNames(t *testing.T) {
	s := &sources{}
	s.target.ImportPath = "example.com/app"
	for symbol, want := range map[string][2]string{
		"slices.Index[go.shape.[]int,go.shape.int]": {"slices Index", "[go.shape.[]int,go.shape.int]"},
		"a.io/b%2ev2.(*List[c.io/d.T]).Push-fm":     {"a.io/b.v2 List.Push", "[c.io/d.T]"},
		`main.Box[struct { F int "]" }].Map[bool]`:  {"example.com/app Box.Map", `[struct { F int "]" }][bool]`},
		"example.com/app_test.plain":                {"example.com/app plain", ""},
	} {
		plain, typeArgs := splitTypeArgs(symbol)
		if got := [2]string{s.symbolID(plain), typeArgs}; got != want {
			t.Errorf("%s: got %q, want %q", symbol, got, want)
		}
	}
}
