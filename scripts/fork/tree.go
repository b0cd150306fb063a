package fork

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
)

// A Tree is a Go tree for a contributor to edit, kept in step with a checkout.
//
// It is a git repository. One tag marks the unpatched base, and another the
// state at the last apply or export, with the hash of the fork at that moment
// as its message. So each side can tell if it has changes that the other lacks.
type Tree struct {
	Dir      string // absolute
	Checkout string
}

const (
	baseTag   = "goexp-base"
	syncedTag = "goexp-synced"

	// ignored is what building and editing leave in a tree.
	ignored = "/bin/\n/pkg/\n/test/\n*~\n.*.sw?\n.#*\n*.orig\n*.test\nssa.html\n.idea/\n.vscode/\n"
)

// stageAll is the git command that stages a tree's edits. go.env is generated
// from the user's settings, which must not reach a patch.
var stageAll = []string{"add", "--all", "--", ".", ":!go.env"}

// Exists reports whether t has been made.
func (t Tree) Exists() bool { return fsutil.Exists(filepath.Join(t.Dir, ".git", "goexp")) }

// Check returns an error unless t has been made.
func (t Tree) Check() error {
	if !t.Exists() {
		return fmt.Errorf("%s is not an editable Go tree; make one with goexp patch apply", t.Dir)
	}
	return nil
}

func (t Tree) git(ctx context.Context, args ...string) (string, error) {
	return proc.Git(t.Dir).Arg(args...).Output(ctx)
}

// gitEach runs git once for each list of arguments.
func (t Tree) gitEach(ctx context.Context, commands ...[]string) error {
	for _, args := range commands {
		if _, err := t.git(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// Create makes t, with the base that copyBase writes, and applies the fork.
// With reject set, it leaves the hunks that do not apply in .rej files, and
// returns them as its error.
func (t Tree) Create(ctx context.Context, copyBase func(dir string) error, reject bool) error {
	if !fsutil.IsVacant(t.Dir) {
		return fmt.Errorf("%s already exists; name a new folder", t.Dir)
	}
	f, err := Load(os.DirFS(t.Checkout))
	if err != nil {
		return err
	}
	var rejected error
	isMade := func(string) bool { return t.Exists() }
	err = fsutil.Publish(ctx, t.Dir, isMade, func(dir string) error {
		staging := Tree{dir, t.Checkout}
		if err := staging.commitBase(ctx, copyBase); err != nil {
			return err
		}
		if reject {
			// The tree starts with unexported edits: the fork, as it fits this base.
			if err := staging.markSynced(ctx, f); err != nil {
				return err
			}
			rejected, err = f.applyWhatFits(ctx, dir)
			return err
		}
		return staging.reapply(ctx, f)
	})
	return errors.Join(err, rejected)
}

func (t Tree) commitBase(ctx context.Context, copyBase func(dir string) error) error {
	if err := t.gitEach(ctx, []string{"init", "--quiet"}); err != nil {
		return err
	}
	err := errors.Join(
		copyBase(t.Dir),
		fsutil.WriteFile(filepath.Join(t.Dir, ".git", "info", "exclude"), []byte(ignored)),
		fsutil.WriteFile(filepath.Join(t.Dir, ".git", "goexp"), []byte("This tree was made by goexp patch apply.\n")),
	)
	if err != nil {
		return err
	}
	return t.gitEach(ctx,
		[]string{"config", "gc.auto", "0"}, // it would outlive the staging folder
		[]string{"config", "core.looseCompression", "0"},
		[]string{"add", "--force", "--", ".", ":!pkg", ":!test"},
		[]string{"commit", "--quiet", "--message=Go, unpatched"},
		[]string{"tag", baseTag},
	)
}

// Update brings the checkout's fork into t, unless that would lose edits.
func (t Tree) Update(ctx context.Context) error {
	f, edited, forkChanged, err := t.status(ctx)
	if err != nil {
		return err
	}
	if edited != "" {
		return fmt.Errorf("%s has edits that are not exported:\n%s\nRun goexp patch export, or set them aside there with git stash -u", t.Dir, edited)
	}
	if !forkChanged {
		return nil
	}
	if err := t.reapply(ctx, f); err != nil {
		_, undo := t.git(context.WithoutCancel(ctx), stageAll...)
		if undo == nil {
			_, undo = t.git(context.WithoutCancel(ctx), "read-tree", "--reset", "-u", syncedTag)
		}
		return errors.Join(err, undo)
	}
	return nil
}

// reapply resets t to the base, and applies f.
func (t Tree) reapply(ctx context.Context, f Fork) error {
	if _, err := t.git(ctx, "read-tree", "--reset", "-u", baseTag); err != nil {
		return err
	}
	if err := f.Apply(ctx, t.Dir); err != nil {
		return err
	}
	return t.markSynced(ctx, f)
}

// markSynced records that t and f hold the same changes.
func (t Tree) markSynced(ctx context.Context, f Fork) error {
	return t.gitEach(ctx,
		stageAll,
		[]string{"commit", "--quiet", "--allow-empty", "--no-verify", "--message=goexp " + f.Hash()},
		[]string{"tag", "--force", syncedTag},
	)
}

// status loads the checkout's fork, and reports what has changed on each side
// since they were last in step. It stages every file in t.
func (t Tree) status(ctx context.Context) (f Fork, edited string, forkChanged bool, err error) {
	if err := t.Check(); err != nil {
		return nil, "", false, err
	}
	if f, err = Load(os.DirFS(t.Checkout)); err != nil {
		return nil, "", false, err
	}
	if _, err = t.git(ctx, stageAll...); err != nil {
		return nil, "", false, err
	}
	if edited, err = t.git(ctx, "diff", "--cached", "--name-status", syncedTag); err != nil {
		return nil, "", false, err
	}
	message, err := t.git(ctx, "log", "-1", "--format=%s", syncedTag)
	return f, strings.TrimSpace(edited), !strings.Contains(message, f.Hash()), err
}
