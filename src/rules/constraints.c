#include "rules/constraints.h"

#include "base/real_text.h"
#include "read/members.h"

#include <math.h>
#include <stdlib.h>

/* Where a constraint first fails, and how often. */
typedef struct breaches {
    size_t first, count;
} breaches;

static void add_breach(breaches *found, size_t index)
{
    if (!found->count++ || index < found->first)
        found->first = index;
}

static double number_at(const dotxsi_subject *values, size_t index)
{
    double number =
        dotxsi_stored_value(values->leaf, values->storage, values->column.data, index).number;
    /* A rule must see the same, whether or not the document is only checked. */
    return values->leaf->storage == DOTXSI_STORE_COORDINATE ? (float)number : number;
}

static const char *shown_number(const dotxsi_subject *values, size_t index)
{
    double number = number_at(values, index);

    if (values->leaf->storage == DOTXSI_STORE_COORDINATE && fabs(number) < 1e9)
        number = round(number * 1e6) / 1e6;
    return dotxsi_phrase(values->checker->reading, "%s", dotxsi_real(number).text);
}

static dotxsi_fault fault_at(const dotxsi_subject *values, dotxsi_code code, breaches found)
{
    return (dotxsi_fault){.code = code,
                          .block = values->block,
                          .more = found.count - 1,
                          .value = (const char *)values->column.data +
                                   found.first * dotxsi_storage_size(values->storage)};
}

static const char *verb_for(dotxsi_code code)
{
    return dotxsi_codes[code].rule.severity == DOTXSI_ERROR ? "must" : "should";
}

bool dotxsi_any_outside(const int32_t *values, size_t count, const int32_t *bounds, size_t period)
{
    uint32_t largest[64], signs = 0;
    size_t tile = DOTXSI_COUNT_OF(largest) - DOTXSI_COUNT_OF(largest) % period, done = 0;

    /* Subtracting and or-ing, with no comparison, is what every compiler can vectorise. */
    if (tile && count >= tile) {
        for (size_t i = 0; i < tile; i++)
            largest[i] = i < period ? (uint32_t)bounds[i] - 1 : largest[i - period];
        for (; count - done >= tile; done += tile)
            for (size_t i = 0; i < tile; i++)
                signs |= (uint32_t)values[done + i] | (largest[i] - (uint32_t)values[done + i]);
    }
    for (size_t i = 0; done < count; done++, i = i + 1 == period ? 0 : i + 1)
        signs |= (uint32_t)values[done] | ((uint32_t)bounds[i] - 1 - (uint32_t)values[done]);
    return signs >> 31;
}

bool dotxsi_find_too_large(dotxsi_fault *fault, const int32_t *values, size_t count, size_t stride,
                           size_t bound)
{
    int32_t limit = bound < INT32_MAX ? (int32_t)bound : INT32_MAX;

    fault->number = bound;
    if (stride == 1 && !dotxsi_any_outside(values, count, &limit, 1))
        return false;
    for (size_t i = 0; i < count; i++)
        if (values[i * stride] >= limit)
            dotxsi_add_place(fault, &values[i * stride]);
    return fault->value;
}

static bool check_bound(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    dotxsi_reading *reading = values->checker->reading;
    double bound = rule->bound ? dotxsi_evaluate(rule->bound, values->scope) : (double)NAN;
    breaches found = {0};

    if (values->storage == DOTXSI_STORE_INT32 &&
        (isnan(bound) ? !values->block->negative
                      : bound >= 0 && bound <= INT32_MAX &&
                            !dotxsi_any_outside(values->column.data, values->column.count,
                                                &(int32_t){(int32_t)bound}, 1)))
        return true;
    for (size_t i = 0; i < values->column.count; i++)
        if (number_at(values, i) < 0 || number_at(values, i) >= bound)
            add_breach(&found, i);
    if (!found.count)
        return true;
    dotxsi_fault fault = fault_at(values, rule->code, found);
    fault.number = bound >= 0 && bound <= INT32_MAX ? (size_t)bound : 0;
    const char *index = shown_number(values, found.first);
    if (!rule->bound || number_at(values, found.first) < 0) {
        dotxsi_report(reading, &fault, "index %s in '%s' is negative", index, values->leaf->name);
    } else if (rule->bound->op == DOTXSI_OP_MEMBER || rule->bound->op == DOTXSI_OP_PARENT) {
        const dotxsi_block *owner =
            rule->bound->op == DOTXSI_OP_PARENT ? values->block->parent : values->block;
        dotxsi_report(
            reading, &fault, "index %s in '%s' is out of range: '%s' of %s is %.0f (line %zu)",
            index, values->leaf->name, rule->bound->member->name, dotxsi_label(reading, owner),
            bound,
            dotxsi_line_of(reading, owner, dotxsi_member_address(rule->bound, values->scope)));
    } else {
        dotxsi_report(reading, &fault, "index %s in '%s' is not below %.0f", index,
                      values->leaf->name, bound);
    }
    return false;
}

/* A quick look at a whole array, which is nearly always enough. */
static bool plainly_within(const dotxsi_subject *values, double low, double high)
{
    size_t count = values->column.count;
    unsigned outside = 0;

    if (values->storage == DOTXSI_STORE_INT32) {
        const int32_t *integers = values->column.data;
        int32_t least = (int32_t)fmin(fmax(ceil(low), INT32_MIN), INT32_MAX);
        int32_t most = (int32_t)fmin(fmax(floor(high), INT32_MIN), INT32_MAX);
        for (size_t i = 0; i < count; i++)
            outside |= (unsigned)(integers[i] < least) | (unsigned)(integers[i] > most);
    } else if (values->storage == DOTXSI_STORE_FLOAT) {
        const float *reals = values->column.data;
        for (size_t i = 0; i < count; i++)
            outside |= (unsigned)(reals[i] < low) | (unsigned)(reals[i] > high);
    } else if (values->storage == DOTXSI_STORE_DOUBLE) {
        const double *reals = values->column.data;
        for (size_t i = 0; i < count; i++)
            outside |= (unsigned)(reals[i] < low) | (unsigned)(reals[i] > high);
    } else {
        return false;
    }
    return !outside;
}

static bool check_range(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    dotxsi_reading *reading = values->checker->reading;
    bool positive = rule->kind == DOTXSI_CONSTRAINT_POSITIVE;
    double low = positive ? 0x1p-1074 : rule->low, high = positive ? HUGE_VAL : rule->high;
    breaches found = {0};

    if (plainly_within(values, low, high))
        return true;
    for (size_t i = 0; i < values->column.count; i++) {
        double number = number_at(values, i);
        if (number < low || number > high)
            add_breach(&found, i);
    }
    if (!found.count)
        return true;
    dotxsi_fault fault = fault_at(values, rule->code, found);
    const char *range = positive      ? "above 0"
                        : isinf(high) ? dotxsi_phrase(reading, "at least %s", dotxsi_real(low).text)
                        : isinf(low)  ? dotxsi_phrase(reading, "at most %s", dotxsi_real(high).text)
                        : low == high
                            ? dotxsi_phrase(reading, "%s", dotxsi_real(low).text)
                            : dotxsi_phrase(reading, "from %s to %s", dotxsi_real(low).text,
                                            dotxsi_real(high).text);
    dotxsi_report(reading, &fault, "'%s' %s %s, but %s be %s", values->leaf->name,
                  values->column.count > 1 ? "holds" : "is", shown_number(values, found.first),
                  verb_for(rule->code), range);
    return false;
}

static bool check_nonzero(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    for (size_t i = 0; i < values->column.count; i++)
        if (number_at(values, i) != 0)
            return true;
    DOTXSI_REPORT(values->checker->reading, rule->code, values->block, values->column.data,
                  "'%s' is all zeros, and so has no direction", values->leaf->name);
    return false;
}

static bool plainly_rising(const dotxsi_subject *values)
{
    unsigned falls = 0;

    if (values->storage == DOTXSI_STORE_INT32) {
        const int32_t *integers = values->column.data;
        for (size_t i = 1; i < values->column.count; i++)
            falls |= integers[i] <= integers[i - 1];
    } else if (values->leaf->storage == DOTXSI_STORE_DOUBLE) {
        const double *reals = values->column.data;
        for (size_t i = 1; i < values->column.count; i++)
            falls |= reals[i] <= reals[i - 1];
    } else {
        return false;
    }
    return !falls;
}

static bool check_order(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    bool strictly = rule->kind == DOTXSI_CONSTRAINT_RISING;
    breaches found = {0};

    /* Two tracks that were run together have had their diagnostic. */
    if ((strictly && values->block->faulty) || plainly_rising(values))
        return true;
    for (size_t i = 1; i < values->column.count; i++) {
        double step = number_at(values, i) - number_at(values, i - 1);
        if (step < 0 || (strictly && step == 0))
            add_breach(&found, i);
    }
    if (!found.count)
        return true;
    dotxsi_fault fault = fault_at(values, rule->code, found);
    dotxsi_report(values->checker->reading, &fault, "'%s' %s %s, but %s follows %s",
                  values->leaf->name, verb_for(rule->code), strictly ? "rise" : "never fall",
                  shown_number(values, found.first), shown_number(values, found.first - 1));
    return false;
}

static int compare_words(const void *left_item, const void *right_item)
{
    const uint64_t *left = left_item, *right = right_item;
    return (*left > *right) - (*left < *right);
}

static breaches find_repeated_integers(const dotxsi_subject *values)
{
    dotxsi_checker *checker = values->checker;
    const int32_t *integers = values->column.data;
    size_t count = values->column.count;
    uint32_t largest = 0;
    breaches found = {0};

    DOTXSI_RESERVE(checker->reading->scratch, checker->words, count);
    uint64_t *words = checker->words.items;
    for (size_t i = 0; i < count; i++)
        largest = (uint32_t)integers[i] > largest ? (uint32_t)integers[i] : largest;
    /* One bit for each possible value, where that is no more work than the values are. */
    if (largest / 64 < count) {
        memset(words, 0, (largest / 64 + 1) * sizeof *words);
        for (size_t i = 0; i < count; i++) {
            uint32_t value = (uint32_t)integers[i];
            if (words[value / 64] >> value % 64 & 1)
                add_breach(&found, i);
            words[value / 64] |= (uint64_t)1 << value % 64;
        }
        return found;
    }
    for (size_t i = 0; i < count; i++)
        words[i] = (uint64_t)(uint32_t)integers[i] << 32 | i;
    qsort(words, count, sizeof *words, compare_words);
    for (size_t i = 1; i < count; i++)
        if (words[i] >> 32 == words[i - 1] >> 32)
            add_breach(&found, (uint32_t)words[i]);
    return found;
}

bool dotxsi_check_distinct_texts(const dotxsi_subject *values, const dotxsi_constraint *rule,
                                 size_t stride)
{
    dotxsi_name_map *set = &values->checker->set;
    dotxsi_fault fault = {.code = rule->code, .block = values->block};

    dotxsi_name_map_reset(set, values->column.count);
    for (size_t i = 0; i < values->column.count; i++) {
        const void *address = (const char *)values->column.data + i * stride;
        if (dotxsi_name_map_add(set, NULL, *(const char *const *)address, set))
            dotxsi_add_place(&fault, address);
    }
    if (fault.value)
        dotxsi_report(values->checker->reading, &fault, "\"%.80s\" occurs twice in '%s'",
                      *(const char *const *)fault.value, values->leaf->name);
    return !fault.value;
}

static bool check_distinct(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    if (values->column.count < 2 || plainly_rising(values))
        return true;
    if (values->storage != DOTXSI_STORE_INT32)
        return dotxsi_check_distinct_texts(values, rule, sizeof(const char *));
    breaches found = find_repeated_integers(values);
    if (!found.count)
        return true;
    dotxsi_fault fault = fault_at(values, rule->code, found);
    dotxsi_report(values->checker->reading, &fault, "%s occurs twice in '%s'",
                  shown_number(values, found.first), values->leaf->name);
    return false;
}

/* `text` is NULL for an integer. */
static bool check_choice(const dotxsi_subject *values, const dotxsi_constraint *rule,
                         const dotxsi_choice *choice, const char *text, size_t length)
{
    dotxsi_reading *reading = values->checker->reading;
    int version = dotxsi_version_of(values->block);

    if (choice && choice->warning == DOTXSI_NO_CODE &&
        dotxsi_version_within(version, choice->versions))
        return true;
    dotxsi_fault fault = fault_at(values, rule->code, (breaches){0, 1});
    const char *found =
        text ? dotxsi_phrase(reading, "\"%.*s\"", length < 80 ? (int)length : 80, text)
             : shown_number(values, 0);
    if (!choice) {
        dotxsi_report_bad_choice(reading, &fault, values->leaf, rule->enumeration, found);
    } else if (choice->warning != DOTXSI_NO_CODE) {
        fault.code = choice->warning;
        dotxsi_report(reading, &fault, "'%s' is %s, which no real file is known to have",
                      values->leaf->name, found);
    } else {
        bool early = version < choice->versions.since;
        fault.code = DOTXSI_CODE_VALUE_NOT_IN_VERSION;
        dotxsi_report(
            reading, &fault, "'%s' is %s, which %s version %s, but the header says %s",
            values->leaf->name, found, early ? "came with" : "was last used in",
            dotxsi_format_version_name(early ? choice->versions.since : choice->versions.until),
            dotxsi_format_version_name(version));
    }
    return false;
}

static bool check_among(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    const void *address = values->column.data;

    if (values->storage == DOTXSI_STORE_INT64)
        return check_choice(values, rule,
                            dotxsi_choice_of_number(rule->enumeration, *(const int64_t *)address),
                            NULL, 0);
    const char *text = *(const char *const *)address;
    size_t length = strlen(text);
    return check_choice(values, rule,
                        rule->enumeration == values->leaf->enumeration
                            ? dotxsi_stored_choice(values->leaf, address)
                            : dotxsi_choice_of_text(rule->enumeration, text, length),
                        text, length);
}

static bool check_names(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    const char *names = *(const char *const *)values->column.data;

    for (size_t left = dotxsi_count_items(names); left; left--) {
        size_t length = strcspn(names, "|");
        if (!check_choice(values, rule, dotxsi_choice_of_text(rule->enumeration, names, length),
                          names, length))
            return false;
        names += length + 1;
    }
    return true;
}

bool dotxsi_check_constraint(const dotxsi_subject *values, const dotxsi_constraint *rule)
{
    dotxsi_checker *checker = values->checker;

    switch (rule->kind) {
    case DOTXSI_CONSTRAINT_BELOW:
        return check_bound(values, rule);
    case DOTXSI_CONSTRAINT_NONZERO:
        return check_nonzero(values, rule);
    case DOTXSI_CONSTRAINT_SORTED:
    case DOTXSI_CONSTRAINT_RISING:
        return check_order(values, rule);
    case DOTXSI_CONSTRAINT_DISTINCT:
        return check_distinct(values, rule);
    case DOTXSI_CONSTRAINT_AMONG:
        return check_among(values, rule);
    case DOTXSI_CONSTRAINT_NAMES:
        return check_names(values, rule);
    case DOTXSI_CONSTRAINT_EXCLUSIVE:
        checker->open.items[checker->open.count - 2].has_exclusive_children = true;
        return true;
    case DOTXSI_CONSTRAINT_REFERS:
        for (size_t i = 0; i < values->column.count; i++)
            dotxsi_check_reference(
                checker, &(dotxsi_pending_reference){values->block, values->leaf, rule,
                                                     (const char *const *)values->column.data + i});
        return true;
    default:
        return check_range(values, rule);
    }
}
