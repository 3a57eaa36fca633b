/* Reals to text and back: exact, and the same in every locale. */
#ifndef DOTXSI_BASE_REAL_TEXT_H
#define DOTXSI_BASE_REAL_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* The room that each writer below needs. It may use all of it, even past the NUL. */
#define DOTXSI_REAL_TEXT_SIZE 40

/* Writes few digits that read back as `value`, such as `0.5`, `3` or `1e-09`, and a NUL. A value
 * that is not finite gives `nan`, `inf` or `-inf`. Returns the length. */
size_t dotxsi_write_real(char *text, double value);

/* The same with six decimals, as Softimage writes, or with more where six would not read back as
 * `value`. Below 1e-11 and from 1e22 up, it writes an exponent instead. */
size_t dotxsi_write_fixed(char *text, double value);

/* Writes the digits and a NUL. Returns the length. */
size_t dotxsi_write_integer(char *text, int64_t value);

/* dotxsi_write_real for a message: "%s" with dotxsi_real(value).text. */
typedef struct dotxsi_real_text {
    char text[DOTXSI_REAL_TEXT_SIZE];
} dotxsi_real_text;

dotxsi_real_text dotxsi_real(double value);

/* The nearest double to [+-]digits[.digits][e[+-]digits], where one of the first two runs of digits
 * may be empty. Too large a number gives an infinity, and any other text a NaN. */
double dotxsi_read_real(const char *text, size_t length);

#endif
