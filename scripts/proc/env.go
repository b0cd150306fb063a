package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func environWithout(drop func(key string) bool) []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		key, _, _ := strings.Cut(setting, "=")
		return drop(key) || key == "PWD" // os/exec leaves a stale one in an explicit environment
	})
}

// isolatedEnviron returns the environment without droppedSettings, and with the
// go env -w file and go.env's GOFLAGS disabled.
func isolatedEnviron() []string {
	return append(environWithout(isDropped), "GOENV=off", "GOFLAGS=-buildvcs=false")
}

// goEnviron returns the environment of every go command. It has the kept
// settings of the user's files, which another toolchain would not read.
func goEnviron() ([]string, error) {
	settings, err := LoadSettings()
	if err != nil {
		return nil, err
	}
	env := isolatedEnviron()
	for _, file := range []map[string]string{settings.gorootFile, settings.userFile} {
		for key := range file {
			if isKept(key) {
				env = append(env, key+"="+settings.Get(key))
			}
		}
	}
	return env, nil
}

// HostGo returns the go command on the user's PATH, set to run the given
// GOTOOLCHAIN, outside any module.
func HostGo(toolchain string) (Cmd, error) {
	env, err := goEnviron()
	return newHostGo(env, toolchain), err
}

func newHostGo(env []string, toolchain string) Cmd {
	return Cmd{Path: "go", Env: env, Dir: "/"}.With("GOTOOLCHAIN="+toolchain, "GOWORK=off")
}

// Go returns the go command of goroot. No module can make it switch
// toolchains, and its descendants find it first on PATH.
func Go(goroot string) (Cmd, error) {
	env, err := goEnviron()
	bin := filepath.Join(goroot, "bin")
	path := "PATH=" + bin + string(filepath.ListSeparator) + os.Getenv("PATH")
	return Cmd{Path: filepath.Join(bin, "go"), Env: env}.With("GOTOOLCHAIN=local", path), err
}

// Program returns a command that runs the program at path in c's environment.
func (c Cmd) Program(path string, args ...string) Cmd {
	return Cmd{Path: path, Args: args, Dir: c.Dir, Env: c.Env}
}

// Git returns git, to run in dir with none of the user's configuration, and
// blind to any repository above dir, which would make it skip files.
func Git(dir string) Cmd {
	env := environWithout(func(key string) bool { return strings.HasPrefix(key, "GIT_") })
	return Cmd{Path: "git", Dir: dir, Env: env}.With(
		"LC_ALL=C",
		"HOME="+os.DevNull, "XDG_CONFIG_HOME="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(dir), "GIT_DIR="+filepath.Join(dir, ".git"), "GIT_WORK_TREE="+dir,
		"GIT_AUTHOR_NAME=goexp", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=goexp", "GIT_COMMITTER_EMAIL=",
	)
}
