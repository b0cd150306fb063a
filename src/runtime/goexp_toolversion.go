// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build goexptool

package runtime

// toolVersion is the version of the goexp toolchain that this program is part
// of. Stock Go builds those programs, and its linker always writes its own
// version to buildVersion, so the real one is set here with -X.
var toolVersion string

func init() { buildVersion = toolVersion }
