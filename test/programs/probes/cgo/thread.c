#include "_cgo_export.h"

void *weighOnThread(void *result) {
	*(double *)result = weigh(1000, 0.5, 7);
	return 0;
}
