package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"goexp/scripts/raw"
)

// Every version of goexp writes files that match these signatures.
var (
	markdownSignature = regexp.MustCompile(`^# goexp report\r?\n(?s:.*?)\n## About this run\s+Each \w+ is a median`)
	htmlSignature     = regexp.MustCompile(`^<!DOCTYPE html>(?s:.*?)<title>goexp: (?s:.*?)<h1>goexp report</h1>`)
	jsonSignature     = regexp.MustCompile(`^\{\s*"base":\s*".*?",\s*"modes":(?s:.*?)"noiseFloor":`)

	// benchstat starts with the keys that split its tables, which goexp chooses.
	benchstatSignature = regexp.MustCompile(`^(?:goexp-format: |(?:goos: .*\ngoarch: .*\n)?pkg: .*\nshortname: )`)

	// goexp labels columns with modes. A user's own benchstat labels them with files.
	fileLabel = regexp.MustCompile(`^[^│]*│ *[^│\n]*\.` + raw.Extensions + ` +│`)
)

// checkOverwrite returns an error that names each file in dir that Write would
// replace and goexp did not write. An empty file can be replaced.
func checkOverwrite(dir string) error {
	var errs []error
	for _, output := range []struct {
		name        string
		isGenerated func([]byte) bool
	}{
		{raw.MarkdownFile, markdownSignature.Match},
		{raw.HTMLFile, htmlSignature.Match},
		{raw.JSONFile, jsonSignature.Match},
		{raw.BenchstatFile, func(data []byte) bool { return benchstatSignature.Match(data) && !fileLabel.Match(data) }},
	} {
		path := filepath.Join(dir, output.name)
		switch data, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			errs = append(errs, err)
		case len(data) > 0 && !output.isGenerated(data):
			errs = append(errs, fmt.Errorf("refusing to overwrite %s, which goexp did not write; move or delete it", path))
		}
	}
	return errors.Join(errs...)
}
