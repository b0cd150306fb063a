// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import (
	"errors"
	"internal/goexperiment"
)

// ChangesGenerics reports whether an experiment that changes how generics are compiled is on.
func ChangesGenerics() bool {
	return Experiment.FullStencil || Experiment.DedupGenerics || Experiment.PureDict
}

// checkGenerics refuses a way to compile generics that cannot work.
func checkGenerics(goarch string, flags *goexperiment.Flags) error {
	switch {
	case !flags.PureDict:
		return nil
	case flags.FullStencil:
		return errors.New("GOEXPERIMENT puredict cannot be combined with fullstencil: they are opposite ways to compile generics")
	case flags.DedupGenerics:
		return errors.New("GOEXPERIMENT puredict cannot be combined with dedupgenerics: a generic already has one body, so there is nothing to skip or fold")
	case flags.SIMD:
		return errors.New("GOEXPERIMENT puredict cannot be combined with simd: dictionaries do not describe vector registers")
	case goarch == "386" || goarch == "arm" || goarch == "mips" || goarch == "mipsle":
		return errors.New("GOEXPERIMENT puredict is not supported on " + goarch + ": its dictionaries assume 64-bit words")
	}
	return nil
}
