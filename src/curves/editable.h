/* A curve that owns its keys, and the rules for what a caller may put in it. */
#ifndef DOTXSI_CURVES_EDITABLE_H
#define DOTXSI_CURVES_EDITABLE_H

#include "base/text.h"
#include "curves/curve.h"

typedef struct dotxsi_editable {
    dotxsi_fcurve curve; /* first, so that a curve that is not const can be cast to this */
    dotxsi_heap heap;
    double *frames, *rows;
    dotxsi_key_state *states;
    size_t capacity;
} dotxsi_editable;

/* One key, apart from any curve. */
typedef struct dotxsi_loose_key {
    double frame, value;
    dotxsi_handle left, right;
    dotxsi_key_state state;
} dotxsi_loose_key;

/* A curve with the settings of `info`, no keys, and room for `capacity`. NULL without memory. */
dotxsi_editable *dotxsi_editable_new(const dotxsi_allocator *allocator, dotxsi_fcurve_info info,
                                     size_t capacity);

/* Makes room for `count` keys in all. */
dotxsi_status dotxsi_editable_reserve(dotxsi_editable *editable, size_t count);

dotxsi_loose_key dotxsi_take_key(const dotxsi_fcurve *curve, size_t index);
void dotxsi_put_key(dotxsi_editable *editable, size_t index, const dotxsi_loose_key *key);

/* Computes the automatic handles of the keys from `first` to `last`, and of their neighbours. */
void dotxsi_refresh_handles(dotxsi_editable *editable, size_t first, size_t last);

/* Where a broken rule is reported. */
typedef struct dotxsi_key_check {
    dotxsi_fcurve_error *error; /* or NULL */
    size_t key;                 /* or DOTXSI_NO_KEY */
} dotxsi_key_check;

/* Reports, and returns false. So does each of the checks below when its rule is broken. */
DOTXSI_PRINTF(3, 4)
bool dotxsi_break_rule(dotxsi_key_check check, dotxsi_fcurve_rule rule, const char *format, ...);

bool dotxsi_check_setting(dotxsi_key_check check, bool known, const char *what, int number);
bool dotxsi_check_finite(dotxsi_key_check check, const char *what, double number);

/* Also rounds the value of an integer curve. */
bool dotxsi_check_key_value(dotxsi_key_check check, dotxsi_fcurve_type type, double *value);

bool dotxsi_check_handle(dotxsi_key_check check, dotxsi_handle handle, bool left);

#endif
