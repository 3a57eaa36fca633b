/* Function curves: a value that changes with time. docs/curves.md gives the mathematics.
 *
 * Times are in frames. Keys are numbered from 0 in rising time, one to a time. A curve of a
 * document is const and belongs to it; one from dotxsi_fcurve_create or dotxsi_fcurve_copy can be
 * edited and belongs to the caller. Calls that take a const curve may run on several threads at
 * once. The enumerations have the numbers of the Softimage SDK. */
#ifndef DOTXSI_FCURVE_H
#define DOTXSI_FCURVE_H

#include <dotxsi/core.h>

typedef struct dotxsi_fcurve dotxsi_fcurve;

/* Only a standard curve has handles and a choice of interpolation. */
typedef enum dotxsi_fcurve_type {
    DOTXSI_FCURVE_DEFAULT = 0,  /* boolean on a boolean parameter, else standard */
    DOTXSI_FCURVE_BOOLEAN = 10, /* 0 or 1, held until the next key */
    DOTXSI_FCURVE_INTEGER = 15, /* rounded down to 32-bit integers, held until the next key */
    DOTXSI_FCURVE_STANDARD = 20,
    DOTXSI_FCURVE_RAW = 30 /* samples, joined by straight lines */
} dotxsi_fcurve_type;

typedef enum dotxsi_interpolation {
    DOTXSI_INTERPOLATION_DEFAULT, /* constant on a boolean parameter, else cubic */
    DOTXSI_INTERPOLATION_CONSTANT,
    DOTXSI_INTERPOLATION_LINEAR,
    DOTXSI_INTERPOLATION_CUBIC
} dotxsi_interpolation;

/* What happens before the first key and after the last. */
typedef enum dotxsi_extrapolation {
    DOTXSI_EXTRAPOLATION_DEFAULT, /* constant */
    DOTXSI_EXTRAPOLATION_CONSTANT,
    DOTXSI_EXTRAPOLATION_LINEAR,
    DOTXSI_EXTRAPOLATION_PERIODIC,
    DOTXSI_EXTRAPOLATION_PERIODIC_RELATIVE /* each cycle starts where the one before ended */
} dotxsi_extrapolation;

/* The type of what a curve drives. It only selects the defaults above. */
typedef enum dotxsi_parameter_type {
    DOTXSI_PARAMETER_DEFAULT = 0, /* double */
    DOTXSI_PARAMETER_INT16 = 2,
    DOTXSI_PARAMETER_INT32 = 3,
    DOTXSI_PARAMETER_FLOAT = 4,
    DOTXSI_PARAMETER_DOUBLE = 5,
    DOTXSI_PARAMETER_BOOL = 11,
    DOTXSI_PARAMETER_INT8 = 16,
    DOTXSI_PARAMETER_UINT8 = 17,
    DOTXSI_PARAMETER_UINT16 = 18,
    DOTXSI_PARAMETER_UINT32 = 19
} dotxsi_parameter_type;

/* Lower-case names, such as "default", "raw", "cubic" and "periodic-relative", in static storage.
 * NULL for a number that the enumeration does not have. */
DOTXSI_API const char *dotxsi_fcurve_type_name(dotxsi_fcurve_type type);
DOTXSI_API const char *dotxsi_interpolation_name(dotxsi_interpolation interpolation);
DOTXSI_API const char *dotxsi_extrapolation_name(dotxsi_extrapolation extrapolation);

/* The reverse. An unknown name gives false and leaves the result alone. */
DOTXSI_API bool dotxsi_fcurve_type_from_name(const char *name, dotxsi_fcurve_type *type);
DOTXSI_API bool dotxsi_interpolation_from_name(const char *name,
                                               dotxsi_interpolation *interpolation);
DOTXSI_API bool dotxsi_extrapolation_from_name(const char *name,
                                               dotxsi_extrapolation *extrapolation);

/* ---- Errors ---- */

#define DOTXSI_NO_KEY SIZE_MAX

typedef enum dotxsi_fcurve_rule {
    DOTXSI_FCURVE_UNKNOWN_SETTING = 1, /* a number that its enumeration does not have */
    DOTXSI_FCURVE_KEY_WIDTH,           /* not 2 or 6 numbers a key, or an incomplete last key */
    DOTXSI_FCURVE_CUBIC_NEEDS_TANGENTS,
    DOTXSI_FCURVE_EMPTY_KEY, /* an Empty time or value */
    DOTXSI_FCURVE_HALF_EMPTY_HANDLE,
    DOTXSI_FCURVE_NOT_FINITE,
    DOTXSI_FCURVE_HANDLE_SIGN,
    DOTXSI_FCURVE_BOOLEAN_VALUE,
    DOTXSI_FCURVE_INTEGER_RANGE,
    DOTXSI_FCURVE_NO_SUCH_KEY,
    DOTXSI_FCURVE_KEY_LOCKED,
    DOTXSI_FCURVE_FRAME_TAKEN,
    DOTXSI_FCURVE_STANDARD_ONLY
} dotxsi_fcurve_rule;

/* Why a call gave DOTXSI_BAD_ARGUMENT; it is written only then. Each `error` below may be NULL. */
typedef struct dotxsi_fcurve_error {
    dotxsi_fcurve_rule rule;
    size_t key;        /* in the key data as given, or in the edited curve; or DOTXSI_NO_KEY */
    char message[160]; /* English; names the key and the rule */
} dotxsi_fcurve_error;

/* ---- Making a curve ---- */

/* The arguments of Softimage's Parameter.AddFCurve. Zeroed ones give a cubic curve with no keys. */
typedef struct dotxsi_fcurve_options {
    const dotxsi_allocator *allocator; /* NULL selects the C heap */
    dotxsi_parameter_type parameter_type;
    double parameter_value; /* what a curve made without keys gives */
    dotxsi_fcurve_type type;
    dotxsi_interpolation interpolation;
    dotxsi_extrapolation extrapolation;
    /* A key is `key_width` numbers: 2 (frame, value) or 6 (frame, value, left tangent time and
     * value, right tangent time and value). Cubic keys need 6. Tangents are offsets from their
     * key; the left time is at most 0 and the right time at least 0. */
    const double *numbers;
    size_t number_count, key_width;
    /* NULL, or a flag for each number: true makes it Empty, and it is not read. A handle whose two
     * numbers are Empty is automatic. NaN does not mean Empty: it is an error. */
    const bool *empty;
    /* False for a flat list, a C array [key][field] or a COM array (field, key), which all lie in
     * memory key after key. True for a C array [field][key]. */
    bool by_field;
} dotxsi_fcurve_options;

/* Makes a curve, and keeps no reference to `options`, which may be NULL. Keys are sorted, and of
 * several at one frame the last wins. Fails, with *curve NULL, with DOTXSI_NO_MEMORY or
 * DOTXSI_BAD_ARGUMENT. */
DOTXSI_API dotxsi_status dotxsi_fcurve_create(const dotxsi_fcurve_options *options,
                                              dotxsi_fcurve **curve, dotxsi_fcurve_error *error);

/* An editable copy, which may outlive `curve` and its document. A NULL allocator selects the
 * C heap. Fails, with *copy NULL, with DOTXSI_NO_MEMORY. */
DOTXSI_API dotxsi_status dotxsi_fcurve_copy(const dotxsi_fcurve *curve,
                                            const dotxsi_allocator *allocator,
                                            dotxsi_fcurve **copy);

/* Frees a curve made by one of the two calls above. NULL is allowed. */
DOTXSI_API void dotxsi_fcurve_free(dotxsi_fcurve *curve);

/* ---- Reading: none of these allocates ---- */

/* No setting is ever a DEFAULT. */
typedef struct dotxsi_fcurve_info {
    dotxsi_fcurve_type type;
    dotxsi_interpolation interpolation; /* of new keys, and of all that were not given their own */
    dotxsi_extrapolation extrapolation;
    size_t key_count;
    double no_key_value; /* what the curve gives while it has no keys */
} dotxsi_fcurve_info;

DOTXSI_API dotxsi_fcurve_info dotxsi_fcurve_describe(const dotxsi_fcurve *curve);

/* A tangent, as an offset from its key: Softimage's TanX and TanY. */
typedef struct dotxsi_handle {
    double frames, value;
} dotxsi_handle;

/* The constraint bits that a key can have. */
enum {
    DOTXSI_KEY_FRAME_FROZEN = 1, /* these four come and go with DOTXSI_KEY_LOCKED */
    DOTXSI_KEY_VALUES_FROZEN = 2,
    DOTXSI_KEY_DIRECTIONS_FROZEN = 8,
    DOTXSI_KEY_LENGTHS_FROZEN = 16,
    DOTXSI_KEY_LOCKED = 32,
    DOTXSI_KEY_ONE_SLOPE = 4, /* these two are on when both handles are automatic */
    DOTXSI_KEY_AUTOMATIC = 256
};

typedef struct dotxsi_key {
    double frame;
    double value;                   /* the curve's value at `frame`, which is `right_value` */
    double left_value, right_value; /* they differ where the curve jumps */
    dotxsi_handle left, right;      /* as given or computed, never repaired */
    /* Of the segment to the right. As in Softimage, it reads as constant unless the curve is
     * standard; dotxsi_fcurve_get_segment says what is evaluated. */
    dotxsi_interpolation interpolation;
    bool locked;
    unsigned flags; /* DOTXSI_KEY_ bits */
} dotxsi_key;

/* False, with *key untouched, when there is no such key. */
DOTXSI_API bool dotxsi_fcurve_get_key(const dotxsi_fcurve *curve, size_t index, dotxsi_key *key);

/* Writes "key 0", "key 1" and so on, as errors name it. False when there is no such key. */
#define DOTXSI_KEY_NAME_SIZE 32
DOTXSI_API bool dotxsi_fcurve_get_key_name(const dotxsi_fcurve *curve, size_t index,
                                           char name[DOTXSI_KEY_NAME_SIZE]);

/* The nearest key at most `tolerance` frames away, the earlier one of two, or DOTXSI_NO_KEY.
 * A negative tolerance means half a frame. */
DOTXSI_API size_t dotxsi_fcurve_find_key(const dotxsi_fcurve *curve, double frame,
                                         double tolerance);

/* What is evaluated between two keys. */
typedef struct dotxsi_segment {
    dotxsi_interpolation interpolation;
    /* The earlier key's right handle and the later key's left one, after any repair. They are
     * zero unless the segment is cubic. */
    dotxsi_handle start, end;
    bool repaired; /* the keys' own handles overreach or point the wrong way */
} dotxsi_segment;

/* From key `index` to the next. False, with *segment untouched, when there is no next key. */
DOTXSI_API bool dotxsi_fcurve_get_segment(const dotxsi_fcurve *curve, size_t index,
                                          dotxsi_segment *segment);

/* The value at `frame`; at a jump, the value to the right. It is finite unless `frame` is NaN:
 * what would overflow gives DBL_MAX with its sign. */
DOTXSI_API double dotxsi_fcurve_evaluate(const dotxsi_fcurve *curve, double frame);

/* The same, bit for bit, at `count` frames in any order; rising order is fastest. `values` may be
 * `frames`. */
DOTXSI_API void dotxsi_fcurve_evaluate_many(const dotxsi_fcurve *curve, const double *frames,
                                            size_t count, double *values);

/* ---- Editing ----
 *
 * Automatic handles follow each edit. A call fails with DOTXSI_BAD_ARGUMENT for a number that
 * dotxsi_fcurve_create would refuse, or a key that is absent or locked, and then changes nothing.
 * Adding, moving and removing a key take time in proportion to the keys that are renumbered. */

/* Adds a key with automatic handles, in place of any at exactly `frame`. `index` may be NULL; else
 * it receives the key's number. Also fails with DOTXSI_NO_MEMORY. */
DOTXSI_API dotxsi_status dotxsi_fcurve_add_key(dotxsi_fcurve *curve, double frame, double value,
                                               size_t *index, dotxsi_fcurve_error *error);

DOTXSI_API dotxsi_status dotxsi_fcurve_remove_key(dotxsi_fcurve *curve, size_t index,
                                                  dotxsi_fcurve_error *error);

/* The key may pass others, but not land on one. `new_index` may be NULL. */
DOTXSI_API dotxsi_status dotxsi_fcurve_move_key(dotxsi_fcurve *curve, size_t index, double frame,
                                                size_t *new_index, dotxsi_fcurve_error *error);

/* Give one value twice, or two for a jump. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_key_values(dotxsi_fcurve *curve, size_t index,
                                                      double left_value, double right_value,
                                                      dotxsi_fcurve_error *error);

/* NULL makes a handle automatic. Only on a standard curve. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_key_handles(dotxsi_fcurve *curve, size_t index,
                                                       const dotxsi_handle *left,
                                                       const dotxsi_handle *right,
                                                       dotxsi_fcurve_error *error);

/* The default changes nothing. Only on a standard curve. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_key_interpolation(dotxsi_fcurve *curve, size_t index,
                                                             dotxsi_interpolation interpolation,
                                                             dotxsi_fcurve_error *error);

/* A locked key refuses every other edit, and its automatic handles stand still. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_key_locked(dotxsi_fcurve *curve, size_t index,
                                                      bool locked, dotxsi_fcurve_error *error);

/* For new keys and all that are not locked. The default changes nothing. Only on a standard
 * curve. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_interpolation(dotxsi_fcurve *curve,
                                                         dotxsi_interpolation interpolation,
                                                         dotxsi_fcurve_error *error);

/* The default is constant. */
DOTXSI_API dotxsi_status dotxsi_fcurve_set_extrapolation(dotxsi_fcurve *curve,
                                                         dotxsi_extrapolation extrapolation,
                                                         dotxsi_fcurve_error *error);

DOTXSI_API dotxsi_status dotxsi_fcurve_set_no_key_value(dotxsi_fcurve *curve, double value,
                                                        dotxsi_fcurve_error *error);

#endif
