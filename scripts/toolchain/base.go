package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

const (
	goos    = "linux"
	goarch  = "amd64"
	toolDir = "pkg/tool/" + goos + "_" + goarch
)

// ToolPath returns the path of a tool such as compile in goroot.
func ToolPath(goroot, name string) string { return filepath.Join(goroot, toolDir, name) }

// CheckPlatform refuses a machine, or a target in the environment, that the
// fork does not support.
func CheckPlatform() error {
	if runtime.GOOS != goos || runtime.GOARCH != goarch {
		return fmt.Errorf("unsupported platform %s/%s: goexp builds and measures on %s/%s only; use such a machine, container or VM",
			runtime.GOOS, runtime.GOARCH, goos, goarch)
	}
	for key, supported := range map[string]string{"GOOS": goos, "GOARCH": goarch} {
		if value := os.Getenv(key); value != "" && value != supported {
			return fmt.Errorf("unsupported platform %s=%s: goexp builds and measures for %s/%s only; unset %[1]s", key, value, goos, goarch)
		}
	}
	return nil
}

// A Base is the unpatched Go that a toolchain is made from, and built with.
// goexp only ever reads it.
type Base struct {
	Version string // such as go1.27.5, without a distribution's suffix
	GOROOT  string

	sourceHash string // distributions patch a release without changing its version
}

// NewBase returns the Go tree at goroot or, if goroot is empty, the release that
// selectRelease chooses. It logs a base that is untested.
func NewBase(ctx context.Context, goroot string) (b *Base, err error) {
	if err := CheckPlatform(); err != nil {
		return nil, err
	}
	if goroot != "" {
		b, err = openBase(ctx, goroot)
	} else {
		b, err = selectRelease(ctx)
	}
	if err != nil {
		return nil, err
	}
	if status := b.Status(); status != "" {
		log.Printf("the base, %s, is %s", b.Version, status)
	}
	b.sourceHash, err = fsutil.HashTree(fsutil.FollowLinks(filepath.Join(b.GOROOT, "src")))
	return b, err
}

// Status says that b is untested, or is empty if b is Release.
func (b *Base) Status() string {
	if b.Version == Release {
		return ""
	}
	return "untested: goexp is tested with " + Release
}

// openBase returns the built Go tree at goroot.
func openBase(ctx context.Context, goroot string) (*Base, error) {
	goroot, err := filepath.Abs(goroot)
	if err != nil {
		return nil, err
	}
	if !fsutil.Exists(ToolPath(goroot, "compile")) {
		return nil, fmt.Errorf("%s is not a built Go tree; run src/make.bash there first", goroot)
	}
	goVersion, err := compilerVersion(ctx, goroot)
	if err != nil {
		return nil, err
	}
	if strings.Contains(goVersion, forkSeparator) {
		return nil, fmt.Errorf("%s is a goexp toolchain; -goroot takes an unpatched Go", goroot)
	}
	return &Base{Version: trimVersion(goVersion), GOROOT: goroot}, nil
}

// selectRelease returns the first supported one of these: the release that
// GOTOOLCHAIN names, the installed Go, and Release.
func selectRelease(ctx context.Context) (*Base, error) {
	settings, err := proc.LoadSettings()
	if err != nil {
		return nil, err
	}
	named, _, _ := strings.Cut(settings.Get("GOTOOLCHAIN"), "+")
	if !isSupported(named) && !slices.Contains([]string{"", "auto", "local", "path"}, named) {
		log.Printf("ignoring GOTOOLCHAIN=%s: the base must be %s or a later Go %s release", settings.Get("GOTOOLCHAIN"), Release, Language)
	}
	candidates := []string{named, trimVersion(settings.Installed.Version), Release}
	return findRelease(ctx, settings.Installed, candidates[slices.IndexFunc(candidates, isSupported)])
}

// findRelease returns installed if it is that release. Otherwise the go command
// supplies the release.
func findRelease(ctx context.Context, installed proc.Installation, release string) (*Base, error) {
	if trimVersion(installed.Version) == release {
		return &Base{Version: release, GOROOT: installed.GOROOT}, nil
	}
	fetched, err := proc.FetchToolchain(ctx, release)
	if err == nil && trimVersion(fetched.Version) != release {
		err = fmt.Errorf("with GOTOOLCHAIN=%s the go command is %s", release, fetched.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("the installed Go is %s, and it cannot supply %s; install that release, or name a copy with -goroot: %w",
			installed.Version, release, err)
	}
	return &Base{Version: release, GOROOT: fetched.GOROOT}, nil
}

// compilerVersion returns the version of goroot's compiler, with the
// experiments in effect under the extra settings env.
func compilerVersion(ctx context.Context, goroot string, env ...string) (string, error) {
	goCmd, err := proc.Go(goroot)
	if err != nil {
		return "", err
	}
	out, err := goCmd.Program(ToolPath(goroot, "compile"), "-V").With(env...).Output(ctx)
	return strings.TrimSpace(strings.TrimPrefix(out, "compile version")), err
}

// Experiments returns the GOEXPERIMENT names that change anything in b. Go
// accepts others and ignores them, which would make a mode measure nothing.
func (b *Base) Experiments(ctx context.Context) ([]string, error) {
	files, err := fs.Glob(os.DirFS(b.GOROOT), "src/internal/goexperiment/exp_*_on.go")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range files {
		exp := strings.Split(filepath.Base(file), "_")[1]
		for _, name := range []string{exp, "no" + exp} {
			version, err := compilerVersion(ctx, b.GOROOT, "GOEXPERIMENT="+name)
			if err != nil {
				return nil, err
			}
			if strings.HasSuffix(version, "X:"+name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// copySource copies b, without its programs, into dir, and marks the copy as a
// goexp toolchain with the given ID.
func (b *Base) copySource(dir, id string) error {
	if err := os.CopyFS(dir, sourceFS{fsutil.FollowLinks(b.GOROOT)}); err != nil {
		return fmt.Errorf("copying %s: %w", b.Version, err)
	}
	version := b.forkVersion(id)
	buildConfig := filepath.Join(dir, "src/internal/buildcfg/zbootstrap.go")
	return errors.Join(
		fsutil.WriteFile(filepath.Join(dir, "VERSION"), []byte(version+"\n")),
		// Tools that the go command builds on demand take their version from here.
		setLine(buildConfig, "const version = ", "`"+version+"`"),
		// A distribution's default experiments would be on in baseline alone.
		setLine(buildConfig, "const defaultGOEXPERIMENT = ", "``"),
		b.writeGoEnv(dir, mode.Baseline),
	)
}

// writeGoEnv updates the go.env of the toolchain for m at goroot, which is made
// from b, to the installed Go's current settings.
func (b *Base) writeGoEnv(goroot string, m mode.Mode) error {
	settings, err := proc.LoadSettings()
	if err != nil {
		return err
	}
	defaults, err := settings.ListDefaults(b.GOROOT)
	if err != nil {
		return err
	}
	text := "# goexp generates this file from the installed Go's go.env.\n" +
		strings.Join(append(defaults, "GOTOOLCHAIN=local", "GOEXPERIMENT="+m.GOEXPERIMENT()), "\n") + "\n"
	path := filepath.Join(goroot, "go.env")
	if current, _ := os.ReadFile(path); string(current) == text {
		return nil
	}
	return fsutil.WriteFile(path, []byte(text))
}

// forkVersion names a patched b. A release identifies its tools to the build
// cache by version alone, so without the ID their output would be mixed up.
func (b *Base) forkVersion(id string) string { return b.Version + forkSeparator + id }

// A sourceFS is a GOROOT without what is built or recorded there.
type sourceFS struct{ fs.FS }

func (s sourceFS) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.FS, dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return slices.Contains([]string{".git", "bin", "pkg/tool", "pkg/obj"}, filepath.Join(dir, entry.Name()))
	}), err
}

// setLine gives the file at path one line that is prefix and value, in place
// of any that starts with prefix.
func setLine(path, prefix, value string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, prefix) }); i >= 0 {
		lines[i] = prefix + value
	} else {
		lines = append(lines, prefix+value)
	}
	return fsutil.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"))
}
