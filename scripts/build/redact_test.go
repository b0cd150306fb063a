package build

import "testing"

func TestFormatRedacted(t *testing.T) {
	for flag, expected := range map[string]string{
		"-race":                        "-race",
		"-cover=true":                  "-cover=true",
		"-tags=purego,netgo":           "-tags=purego,netgo",
		"-pgo=auto":                    "-pgo=auto",
		"-pgo=/opt/acme/auto":          "-pgo=<value>",
		"-modfile=acme.mod":            "-modfile=<value>",
		"-overlay=../acme/o.json":      "-overlay=<value>",
		"-toolexec=wrap -token secret": "-toolexec=<value>",
		"-coverpkg=./acme/...":         "-coverpkg=<value>",

		"-ldflags=":                          "-ldflags=",
		"-ldflags=-r /srv/acme/lib -s":       "-ldflags=-r <value> -s",
		"-ldflags=--r='/my acme/lib' -w":     "-ldflags=-r=<value> <value> -w",
		"-ldflags=-extldflags '-L acme -lx'": "-ldflags=-extldflags <value>",
		"-ldflags=-extldflags -s":            "-ldflags=-extldflags <value>",
		"-ldflags=-linkmode external @acme":  "-ldflags=-linkmode external <value>",
		"-ldflags=-unknown=acme -lacme":      "-ldflags=<value> <value>",
		"-ldflags=all=-X=main.a=b=secret":    "-ldflags=all=-X=main.a=<value>",
		"-ldflags=-X 'main.a=my secret' -s":  "-ldflags=-X main.a=<value> -s",
		`-ldflags="-X=main.a=my secret" -s`:  "-ldflags=-X=main.a=<value> -s",

		"-gcflags=../acme/...=-N -l -m=2":                 "-gcflags=<value>=-N -l -m=2",
		"-gcflags=-d=ssa/check_bce/debug=1,checkptr":      "-gcflags=-d=ssa/check_bce/debug=1,checkptr",
		"-gcflags=-d=checkptr=2,dumpinlfuncprops=acme.go": "-gcflags=-d=checkptr=2,<value>",
		"-asmflags=-D TOKEN=secret -I acme":               "-asmflags=-D <value> -I <value>",
	} {
		if got := (Flags{CommandLine: []string{flag}}).FormatRedacted(); got != expected {
			t.Errorf("%s: got %q, expected %q", flag, got, expected)
		}
	}
}
