package fork

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// defaultTopic names the patch for hunks in files that no patch touches yet.
const defaultTopic = "local-changes"

var validTopic = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// Export writes t's changes to the checkout, unless that would lose edits made
// there, and returns the files that changed.
//
// A hunk stays in the patch that has it. A new hunk goes to the patch for topic,
// which is made if need be; without a topic it joins the nearest hunk in its file.
func (t Tree) Export(ctx context.Context, topic string) ([]string, error) {
	if topic != "" && !validTopic.MatchString(topic) {
		return nil, fmt.Errorf("bad topic %q: use lower-case letters, digits and hyphens", topic)
	}
	old, edited, forkChanged, err := t.status(ctx)
	if err != nil {
		return nil, err
	}
	if forkChanged && edited == "" {
		return nil, fmt.Errorf("patches/ or src/ changed after %s was made, and exporting would undo that; run goexp patch apply", t.Dir)
	}
	if forkChanged {
		return nil, fmt.Errorf("both patches/ or src/ and %[1]s have changed, and exporting would undo the first. To combine them:\n"+
			"  git -C %[1]q stash -u\n  goexp patch apply %[1]q\n  git -C %[1]q stash pop", t.Dir)
	}

	f := Fork{}
	if err := t.exportSources(ctx, f); err != nil {
		return nil, err
	}
	if err := t.exportPatches(ctx, f, old, topic); err != nil {
		return nil, err
	}
	changed, err := f.write(t.Checkout, old)
	if err != nil || changed == nil && edited == "" {
		return changed, err
	}
	return changed, t.markSynced(ctx, f)
}

// diffFromBase runs git diff on the kinds of change in filter.
func (t Tree) diffFromBase(ctx context.Context, filter string, flags ...string) (string, error) {
	return t.git(ctx, slices.Concat([]string{"diff", "--cached", "--no-renames", "--diff-filter=" + filter}, flags, []string{baseTag})...)
}

// exportSources adds t's new files to f.
func (t Tree) exportSources(ctx context.Context, f Fork) error {
	added, err := t.diffFromBase(ctx, "A", "--name-only", "-z")
	if err != nil {
		return err
	}
	for name := range strings.FieldsFuncSeq(added, func(r rune) bool { return r == 0 }) {
		switch {
		case path.Ext(name) == ".rej":
			return fmt.Errorf("%s holds rejected hunks; make those changes by hand, then remove it", name)
		case !strings.HasPrefix(name, sourceDir+"/"):
			return fmt.Errorf("%s is a new file outside src/, where the fork has no place for it; move or remove it", name)
		case path.Base(name) == "go.mod":
			return fmt.Errorf("%s would start a module, which the driver cannot embed; remove it", name)
		}
		data, err := os.ReadFile(filepath.Join(t.Dir, name))
		if err != nil {
			return err
		}
		f[name] = normalize(data)
	}
	return nil
}

// exportPatches adds to f the patches of old, with the hunks that t has now.
func (t Tree) exportPatches(ctx context.Context, f, old Fork, topic string) error {
	diff, err := t.diffFromBase(ctx, "a")
	if err != nil {
		return err
	}
	all, err := parsePatch(t.Dir, []byte(diff))
	if err != nil {
		return err
	}
	var patches []*patch
	for _, name := range old.names(patchDir) {
		p, err := parsePatch(name, old[name])
		if err != nil {
			return err
		}
		patches = append(patches, p)
	}

	assigned := map[*patch][]hunk{}
	for _, h := range all.hunks {
		p, continues := owner(patches, h)
		if !continues && topic != "" {
			p = patchFor(&patches, topic)
		} else if p == nil {
			p = patchFor(&patches, defaultTopic)
		}
		assigned[p] = append(assigned[p], h)
	}
	for p, hunks := range assigned {
		p.hunks = hunks
		f[p.name] = p.format()
	}
	return nil
}

// patchFor returns the patch on topic, adding one at the end if there is none.
func patchFor(patches *[]*patch, topic string) *patch {
	last := 0
	for _, p := range *patches {
		var name string
		fmt.Sscanf(path.Base(p.name), "%d-%s", &last, &name)
		if name == topic+".patch" {
			return p
		}
	}
	p := &patch{
		name:    fmt.Sprintf("%s/%02d-%s.patch", patchDir, last+1, topic),
		message: topic + "\n\n",
	}
	*patches = append(*patches, p)
	return p
}
