// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package buildcfg

import (
	"errors"
	"fmt"
	"internal/goexperiment"
)

// checkConvention refuses a calling convention that cannot work, on an
// architecture whose default is the register ABI.
func checkConvention(goos, goarch string, flags *goexperiment.Flags) error {
	if flags.RegabiArgs {
		return nil
	}
	name := "noregabiargs"
	if !flags.RegabiWrappers {
		name = "noregabi"
	}
	var reason string
	switch {
	case goos != "linux" || goarch != "amd64":
		return fmt.Errorf("GOEXPERIMENT %s is not supported on %s/%s: the runtime's assembly passes arguments on the stack only for linux/amd64", name, goos, goarch)
	case flags.SIMD:
		reason = "simd: its code generation relies on the register ABI"
	case flags.RuntimeSecret && !flags.RegabiWrappers:
		reason = "runtimesecret: R14 would hold secrets, and is not erased"
	default:
		return nil
	}
	return errors.New("GOEXPERIMENT " + name + " cannot be combined with " + reason)
}
