#ifndef CYCLELOCK_STRING_H
#define CYCLELOCK_STRING_H

#include <stddef.h>

void *memcpy(void *destination, const void *source, size_t length);
void *memmove(void *destination, const void *source, size_t length);
void *memset(void *destination, int value, size_t length);
int memcmp(const void *first, const void *second, size_t length);
int strcmp(const char *first, const char *second);
size_t strlen(const char *text);

#endif
