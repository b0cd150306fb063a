// Package goexp carries the files that the driver needs when it runs far from
// the checkout.
package goexp

import "embed"

// Files holds the fork (patches/ and src/), the project's benchmarks, and the
// module files that pin benchstat.
//
//go:embed patches all:src bench go.mod go.sum
var Files embed.FS
