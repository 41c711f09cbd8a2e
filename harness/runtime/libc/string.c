/* The part of <string.h> that cryptographic code and compilers call, for targets for which Debian
 * has no C library. The symbols are weak because some implementations bring their own. */
#include <stddef.h>
#include <stdint.h>

#define WEAK __attribute__((weak))

typedef unsigned __attribute__((may_alias)) chunk;

/* On 16-bit CPUs the word loops would cost more ROM than they save time. */
static inline int moves_in_chunks(uintptr_t addresses) {
    return sizeof(chunk) > 2 && addresses % sizeof(chunk) == 0;
}

WEAK void *memcpy(void *restrict destination, const void *restrict source, size_t length) {
    unsigned char *to = destination;
    const unsigned char *from = source;
    if (moves_in_chunks((uintptr_t)to | (uintptr_t)from))
        for (; length >= sizeof(chunk); length -= sizeof(chunk)) {
            *(chunk *)to = *(const chunk *)from;
            to += sizeof(chunk);
            from += sizeof(chunk);
        }
    for (; length; length--)
        *to++ = *from++;
    return destination;
}

WEAK void *memmove(void *destination, const void *source, size_t length) {
    unsigned char *to = destination;
    const unsigned char *from = source;
    if ((uintptr_t)to - (uintptr_t)from >= length)
        for (; length; length--)
            *to++ = *from++;
    else
        while (length--)
            to[length] = from[length];
    return destination;
}

WEAK void *memset(void *destination, int value, size_t length) {
    unsigned char *to = destination;
    if (moves_in_chunks((uintptr_t)to)) {
        chunk pattern = (chunk)-1 / 0xFF * (unsigned char)value;
        for (; length >= sizeof(chunk); length -= sizeof(chunk)) {
            *(chunk *)to = pattern;
            to += sizeof(chunk);
        }
    }
    for (; length; length--)
        *to++ = (unsigned char)value;
    return destination;
}

WEAK int memcmp(const void *first, const void *second, size_t length) {
    const unsigned char *left = first, *right = second;
    for (; length; length--, left++, right++)
        if (*left != *right)
            return *left - *right;
    return 0;
}

WEAK size_t strlen(const char *text) {
    const char *end = text;
    while (*end)
        end++;
    return (size_t)(end - text);
}

WEAK int strcmp(const char *first, const char *second) {
    while (*first && *first == *second)
        first++, second++;
    return (unsigned char)*first - (unsigned char)*second;
}
