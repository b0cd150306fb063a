#!/bin/sh
# A stand-in for the go command and the compiler of the GOROOT that holds it.
# It takes any other toolchain from $WORK/supplied, and logs to $WORK/calls.
self=$(readlink -f "$0")
root=${self%/bin/go}
root=${root%/pkg/tool/*}
if [ "$1" = env ] && [ "$GOTOOLCHAIN" != local ]; then
	echo "supply $GOTOOLCHAIN GOPROXY=$GOPROXY" >>"$WORK/calls"
	root=$WORK/supplied/$GOTOOLCHAIN
fi
read -r version <"$root/VERSION" || exit 1

case $1 in
-V)
	echo "compile version $version"
	;;
env)
	printf '{"GOROOT": "%s", "GOVERSION": "%s"}\n' "$root" "$version"
	;;
build)
	echo "build by ${root##*/} GOFLAGS=$GOFLAGS GOEXPERIMENT=$GOEXPERIMENT: $*" >>"$WORK/calls"
	mkdir -p "$3" && cp "$self" "$3/go" && cp "$self" "$3/compile"
	;;
esac
