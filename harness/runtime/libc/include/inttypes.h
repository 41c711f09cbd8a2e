/* Without the macros for printf, since there is none. */
#include <stdint.h>
