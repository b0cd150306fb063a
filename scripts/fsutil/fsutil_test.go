package fsutil

import (
	"bufio"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestLockLogsWhileWaiting(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	reader, writer, err := os.Pipe()
	check(err)
	defer reader.Close()
	defer writer.Close()
	defer log.SetOutput(log.Writer())
	log.SetOutput(writer)
	check(reader.SetReadDeadline(time.Now().Add(time.Minute)))

	path := filepath.Join(t.TempDir(), "toolchain")
	unlock, err := Lock(t.Context(), path, "the toolchain")
	check(err)
	logged := make(chan string)
	go func() {
		line, _ := bufio.NewReader(reader).ReadString('\n')
		unlock()
		logged <- line
	}()
	unlockSecond, err := Lock(t.Context(), path, "the toolchain")
	check(err)
	unlockSecond()
	if line := <-logged; !strings.Contains(line, "waiting for another goexp process, which has locked the toolchain") {
		t.Errorf("logged %q", line)
	}
}
