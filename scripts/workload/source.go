package workload

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
)

// Replacements maps modules to the local folders that stand in for them.
type Replacements map[string]string

// ParseReplacements reads MODULE=DIR settings, each for a module that one of
// the workloads uses.
func ParseReplacements(settings []string, workloads []Workload) (Replacements, error) {
	var used []string
	for _, w := range workloads {
		used = append(used, w.modules()...)
	}
	replace := Replacements{}
	for _, setting := range settings {
		module, dir, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("bad -replace %q: want MODULE=DIR", setting)
		}
		if !slices.Contains(used, module) {
			return nil, fmt.Errorf("bad -replace: no workload uses the module %s; see goexp bench -list", module)
		}
		if !fsutil.Exists(filepath.Join(dir, "go.mod")) {
			return nil, fmt.Errorf("bad -replace: %s has no go.mod; name the root of a copy of %s", dir, module)
		}
		var err error
		if replace[module], err = filepath.Abs(dir); err != nil {
			return nil, err
		}
	}
	return replace, nil
}

// Pins returns the modules that w names, as MODULE@VERSION.
func (w Workload) Pins() []string {
	if w.Module != "" {
		return []string{w.Module + "@" + w.Version}
	}
	return w.Require
}

func (w Workload) modules() (paths []string) {
	for _, pin := range w.Pins() {
		path, _, _ := strings.Cut(pin, "@")
		paths = append(paths, path)
	}
	return paths
}

// A Source is a workload that is ready to build.
type Source struct {
	Workload
	Root      string   // where the go command runs
	GoEnv     []string // settings for it
	GoFlags   []string // build flags for it
	Origin    string   // the modules and their versions, for the report
	InputsDir string
}

// Fetch gets w's source and inputs, with goCmd. It writes only to scratch, an
// empty folder, and to the module cache.
func (w Workload) Fetch(ctx context.Context, goCmd proc.Cmd, replace Replacements, scratch string) (Source, error) {
	s := Source{Workload: w, Root: scratch, GoFlags: w.Flags, Origin: w.origin(ctx, replace)}
	if !w.InPlace {
		s.GoEnv = []string{"GOWORK=off"}
	}
	goCmd = goCmd.With(s.GoEnv...).In(scratch)

	dir := w.Dir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(w.Home, dir)
	}
	var err error
	switch {
	case replace[w.Module] != "":
		s.Root = replace[w.Module]
	case w.Module != "":
		// A module's zip keeps vendor/modules.txt, but no vendored code.
		s.GoFlags = append([]string{"-mod=readonly"}, s.GoFlags...)
		s.Root, err = download(ctx, goCmd, w.Pins()[0])
	case w.Dir != "" && !fsutil.Exists(dir):
		err = fmt.Errorf("there is no folder %s", dir)
	case w.Dir != "" && w.Require == nil:
		s.Root = dir
	case w.Dir != "" || w.Generate != nil:
		s.Root = filepath.Join(scratch, "src")
		err = w.makeModule(ctx, goCmd.In(s.Root), dir, replace)
	}
	if err == nil && w.Inputs != nil {
		s.InputsDir = filepath.Join(scratch, "inputs")
		err = w.generate(ctx, goCmd, w.Inputs, s.InputsDir)
	}
	return s, err
}

// origin describes where w's modules come from, without naming a local path.
func (w Workload) origin(ctx context.Context, replace Replacements) string {
	pins := slices.Clone(w.Pins())
	for i, module := range w.modules() {
		if dir := replace[module]; dir != "" {
			pins[i] = module + " replaced by a local folder"
			if commit, err := proc.Git(dir).Arg("--no-optional-locks", "rev-parse", "--short=12", "HEAD").Output(ctx); err == nil {
				pins[i] += " at commit " + strings.TrimSpace(commit)
			}
		}
	}
	return strings.Join(pins, ", ")
}

func download(ctx context.Context, goCmd proc.Cmd, pin string) (dir string, err error) {
	out, err := goCmd.Arg("mod", "download", "-json", pin).Output(ctx)
	var module struct{ Dir, Error string }
	if json.Unmarshal([]byte(out), &module) == nil && module.Error != "" {
		return "", &Error{SplitError(cmp.Or(err, errors.New(module.Error))).Summary, module.Error}
	}
	return module.Dir, err
}

// generate runs a generator from w's file, to fill dir.
func (w Workload) generate(ctx context.Context, goCmd proc.Cmd, generator []string, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return WrapExit("running the generator", goCmd.In(w.Home).Arg("run", "-trimpath").Arg(generator...).Arg(dir).Run(ctx))
}

// makeModule writes a module in goCmd's folder, with generated source or a copy of dir.
func (w Workload) makeModule(ctx context.Context, goCmd proc.Cmd, dir string, replace Replacements) (err error) {
	if w.Generate != nil {
		err = w.generate(ctx, goCmd, w.Generate, goCmd.Dir)
	} else {
		err = os.CopyFS(goCmd.Dir, os.DirFS(dir))
	}
	if err != nil {
		return err
	}
	gomod := "module " + w.Name + "\n" + goDirective
	for _, pin := range w.Require {
		gomod += "require " + strings.Replace(pin, "@", " ", 1) + "\n"
	}
	for _, module := range slices.Sorted(maps.Keys(replace)) {
		gomod += fmt.Sprintf("replace %s => %q\n", module, replace[module])
	}
	if err := os.WriteFile(filepath.Join(goCmd.Dir, "go.mod"), []byte(gomod), 0o666); err != nil {
		return err
	}
	// Unlike go mod tidy, this fetches nothing for the tests of dependencies.
	return goCmd.Arg("list", "-mod=mod", "-deps", "-test").Arg(w.Flags...).Arg(w.Packages...).Run(ctx)
}
