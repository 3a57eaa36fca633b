#include "cli/command.h"

#include "cli/help.h"
#include "cli/reading.h"
#include "cli/system.h"
#include "cli/values.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

/* What getopt_long returns for an operand, and for the first option when it has no letter. */
enum {
    OPERAND = 1,
    FIRST_OPTION = 256
};

static const cli_command *running;
static bool wants_help;

const cli_option *cli_option_at(const cli_command *command, size_t index)
{
    static const cli_option help = {"help", 'h', NULL, "Show this help.", .flag = &wants_help};

    for (size_t i = 0; i < DOTXSI_COUNT_OF(command->options); i++)
        for (const cli_option *option = command->options[i]; option && option->name; option++)
            if (index-- == 0)
                return option;
    return index == 0 ? &help : NULL;
}

int cli_usage_error(cli_job *job, const char *format, ...)
{
    dotxsi_text message = {.heap = &job->heap};
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(&message, format, list);
    va_end(list);
    (void)cli_fail(job, NULL, "%s", message.items);
    dotxsi_text_format(&job->err, "Try 'dotxsi %s%s--help'.\n", running ? running->name : "",
                       running ? " " : "");
    return CLI_TROUBLE;
}

int cli_choose(cli_job *job, const char *what, const char *word, cli_words words)
{
    dotxsi_text hint = {.heap = &job->heap};

    for (size_t i = 0; words(i); i++)
        if (dotxsi_equal_ignoring_case(word, words(i)))
            return (int)i;
    const char *nearest = cli_nearest_word(word, words);
    dotxsi_text_add_string(&hint, "");
    if (!cli_add_few_words(&hint, "; it can be ", words) && nearest)
        dotxsi_text_format(&hint, "; did you mean '%s'?", nearest);
    if (words == cli_code_at)
        dotxsi_text_format(&hint, "%s 'dotxsi explain' lists the codes.", nearest ? "" : ".");
    (void)cli_usage_error(job, "'%s' is not a known %s%s", word, what, hint.items);
    return -1;
}

static int store_word(cli_job *job, const cli_option *option, const char *value)
{
    if (option->words) {
        int index =
            cli_choose(job, cli_format(job, "value for --%s", option->name), value, option->words);
        if (index < 0 && option->advice)
            dotxsi_text_format(&job->err, "%s\n", option->advice);
        if (index < 0)
            return CLI_TROUBLE;
        value = option->words((size_t)index);
        if (option->choice)
            *option->choice = index;
    }
    if (option->text)
        *option->text = value;
    if (option->list)
        DOTXSI_PUSH(&job->heap, *option->list, value);
    return CLI_OK;
}

static int store_list(cli_job *job, const cli_option *option, const char *values)
{
    for (size_t length;; values += length + 1) {
        length = strcspn(values, ",");
        int status = store_word(job, option, cli_format(job, "%.*s", (int)length, values));
        if (status != CLI_OK || !values[length])
            return status;
    }
}

static int store_whole(cli_job *job, const cli_option *option, const char *value)
{
    bool is_size = strcmp(option->value_name, "BYTES") == 0;
    uint64_t *number = option->whole;

    if ((is_size ? cli_parse_size : cli_parse_whole)(value, number) && *number >= option->least &&
        (!option->most || *number <= option->most))
        return CLI_OK;
    return cli_usage_error(job, "--%s takes a whole number from %" PRIu64 " %s%s, not '%s'",
                           option->name, option->least,
                           option->most ? cli_format(job, "to %" PRIu64, option->most) : "up",
                           is_size ? ", which may end in K, M or G" : "", value);
}

static int store(cli_job *job, const cli_option *option, const char *value)
{
    if (option->flag) {
        *option->flag = true;
        return CLI_OK;
    }
    if (!*value)
        return cli_usage_error(job, "the value of --%s is empty", option->name);
    if (option->whole)
        return store_whole(job, option, value);
    if (option->real && !cli_parse_real(value, strlen(value), option->real))
        return cli_usage_error(job, "--%s takes a number such as 2.5, not '%s'", option->name,
                               value);
    return (option->list ? store_list : store_word)(job, option, value);
}

static const char *running_option_name_at(size_t index)
{
    const cli_option *option = cli_option_at(running, index);
    return option ? option->name : NULL;
}

/* The tables that getopt_long wants, and which options have been seen. */
typedef struct option_tables {
    dotxsi_text letters;
    DOTXSI_VECTOR(struct option) names;
    bool *seen;
} option_tables;

static option_tables make_tables(cli_job *job)
{
    option_tables tables = {.letters = {.heap = &job->heap}};
    const cli_option *option;

    /* Operands come in their turn, and a missing value is told from an unknown option. */
    dotxsi_text_add_string(&tables.letters, "-:");
    for (size_t i = 0; (option = cli_option_at(running, i)); i++) {
        DOTXSI_PUSH(&job->heap, tables.names,
                    (struct option){option->name, option->flag ? no_argument : required_argument,
                                    NULL, option->letter ? option->letter : FIRST_OPTION + (int)i});
        if (option->letter)
            dotxsi_text_add(&tables.letters, (const char[]){option->letter, ':'},
                            option->flag ? 1 : 2);
    }
    DOTXSI_PUSH(&job->heap, tables.names, (struct option){0});
    tables.seen = dotxsi_heap_zeroed(&job->heap, tables.names.count, sizeof *tables.seen);
    return tables;
}

/* The option that getopt_long knows as `key`, which is marked as seen; or NULL. */
static const cli_option *take_option(option_tables *tables, int key)
{
    size_t index = 0;

    while (tables->names.items[index].name && tables->names.items[index].val != key)
        index++;
    tables->seen[index] = true;
    return cli_option_at(running, index);
}

static int refuse_option(cli_job *job, const cli_option *option, const char *argument)
{
    if (option)
        return cli_usage_error(job, "--%s %s value", option->name,
                               option->flag ? "takes no" : "needs a");
    const char *name = dotxsi_after_prefix(argument, "--");
    if (!name)
        return cli_usage_error(job, "%s has no option '%s'", running->name, argument);
    name = cli_format(job, "%.*s", (int)strcspn(name, "="), name);
    const char *nearest = cli_nearest_word(name, running_option_name_at);
    return cli_usage_error(job, "%s has no option '--%s'%s", running->name, name,
                           nearest ? cli_format(job, "; did you mean '--%s'?", nearest) : "");
}

/* Stops at --help, so that it works whatever follows. */
static int parse_options(cli_job *job, int count, char **arguments, cli_strings *operands)
{
    option_tables tables = make_tables(job);
    int status = CLI_OK;

    opterr = 0;
    while (status == CLI_OK && !wants_help) {
        const char *argument = arguments[optind];
        int key = getopt_long(count, arguments, tables.letters.items, tables.names.items, NULL);
        if (key == -1)
            break;
        if (key == OPERAND)
            DOTXSI_PUSH(&job->heap, *operands, optarg);
        else if (key == '?' || key == ':')
            status = refuse_option(job, take_option(&tables, optopt), argument);
        else
            status = store(job, take_option(&tables, key), optarg);
    }
    while (optind < count)
        DOTXSI_PUSH(&job->heap, *operands, arguments[optind++]);
    for (size_t i = 0; status == CLI_OK && !wants_help && cli_option_at(running, i); i++)
        if (cli_option_at(running, i)->required && !tables.seen[i])
            status =
                cli_usage_error(job, "%s needs --%s", running->name, running_option_name_at(i));
    return status;
}

static int prepare_operands(cli_job *job, const cli_strings *given, cli_strings *operands)
{
    bool reads_stdin = false;

    for (size_t i = 0; i < given->count; i++) {
        const char *operand = given->items[i];
        if (running->operand_words) {
            const char *what = running->operand_kind;
            int index = cli_choose(job, what, operand, running->operand_words);
            if (index < 0)
                return CLI_TROUBLE;
            DOTXSI_PUSH(&job->heap, *operands, running->operand_words((size_t)index));
            continue;
        }
        if (reads_stdin && cli_is_standard_stream(operand))
            return cli_usage_error(job, "standard input can be read only once");
        reads_stdin |= cli_is_standard_stream(operand);
        cli_expand_wildcards(job, operand, operands);
    }
    if (operands->count < running->least_operands)
        return cli_usage_error(job, "%s needs %s", running->name, running->operands);
    if (operands->count > running->most_operands)
        return cli_usage_error(job, "'%s' is one argument too many for %s",
                               operands->items[running->most_operands], running->name);
    if (operands->count && !running->operand_words)
        job->file.path = operands->items[0];
    return CLI_OK;
}

static int check_tables(cli_job *job)
{
    const cli_option *option;

    for (size_t i = 0; (option = cli_option_at(running, i)); i++)
        if (option->check && option->check(job) != CLI_OK)
            return CLI_TROUBLE;
    return CLI_OK;
}

int cli_run_command(cli_job *job, const cli_command *command, int argument_count, char **arguments)
{
    cli_strings given = {0}, operands = {0};

    running = command;
    if (parse_options(job, argument_count, arguments, &given) != CLI_OK)
        return CLI_TROUBLE;
    if (wants_help) {
        cli_add_command_help(&job->out, command);
        return CLI_OK;
    }
    if (check_tables(job) != CLI_OK || prepare_operands(job, &given, &operands) != CLI_OK)
        return CLI_TROUBLE;
    return command->run(job, &operands);
}
