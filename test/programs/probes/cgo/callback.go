package main

/*
#include <pthread.h>
double weigh(long, double, char);
void *weighOnThread(void *);
*/
import "C"

import "unsafe"

//export weigh
func weigh(count C.long, each C.double, tag C.char) C.double {
	if count == 0 {
		return C.double(tag)
	}
	return each + weigh(count-1, each, tag) // deep enough to move the stack
}

// callBack calls Go from a thread that C started.
func callBack() float64 {
	var thread C.pthread_t
	result := (*C.double)(C.malloc(C.sizeof_double))
	C.pthread_create(&thread, nil, (*[0]byte)(C.weighOnThread), unsafe.Pointer(result))
	C.pthread_join(thread, nil)
	return float64(*result)
}
