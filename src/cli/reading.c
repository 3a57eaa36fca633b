#include "cli/reading.h"

#include "cli/report.h"
#include "cli/system.h"

#include <string.h>

#define TEXT_OF(number) #number
#define DEFAULT_IS(number) " The default is " TEXT_OF(number) "."

static struct {
    const char *encoding, *version;
    bool fragment;
    cli_strings ignored;
    uint64_t max_bytes, max_depth, max_token_bytes, max_diagnostics;
} settings;

const char *cli_version_name_at(size_t index)
{
    return dotxsi_format_version_name(dotxsi_format_version_at(index));
}

const char *cli_code_at(size_t index)
{
    const dotxsi_rule *rule = cli_rule_at(index);
    return rule ? rule->code : NULL;
}

static int check_encoding(cli_job *job)
{
    if (settings.encoding && !cli_encoding_is_known(settings.encoding))
        return cli_usage_error(job,
                               "'%s' is not a known encoding; common ones are WINDOWS-1252, "
                               "WINDOWS-1251, SHIFT_JIS and UTF-16",
                               settings.encoding);
    return CLI_OK;
}

static int check_version(cli_job *job)
{
    if (settings.version && !settings.fragment)
        return cli_usage_error(
            job, "--dotxsi-version needs --fragment: a whole file states its version");
    return CLI_OK;
}

const cli_option cli_reading_options[] = {
    {"encoding", 0, "NAME",
     "Convert the input from this encoding, such as WINDOWS-1252, SHIFT_JIS or UTF-16, to UTF-8.",
     .text = &settings.encoding, .check = check_encoding},
    {"ignore", 0, "CODE",
     "Neither list nor count diagnostics of this code. Repeat it, or put commas between codes. A "
     "fault that ends the reading, such as a missing header, is always reported.",
     .list = &settings.ignored, .words = cli_code_at},
    {"fragment", 0, NULL,
     "Read blocks that were cut out of a file: no header, no parents, and no report of references "
     "to what lies outside.",
     .flag = &settings.fragment},
    {"dotxsi-version", 0, "V", "The version of a fragment. The default is the newest.",
     .text = &settings.version, .words = cli_version_name_at, .check = check_version},
    {"max-bytes", 0, "BYTES", "Refuse a larger file. The default, just under 4G, is also the most.",
     .whole = &settings.max_bytes, .least = 1},
    {"max-depth", 0, "N", "Refuse blocks that nest deeper." DEFAULT_IS(DOTXSI_DEFAULT_MAX_DEPTH),
     .whole = &settings.max_depth, .least = 1},
    {"max-token-bytes", 0, "BYTES", "Refuse a longer number, string or name. The default is 16M.",
     .whole = &settings.max_token_bytes, .least = 1},
    {"max-diagnostics", 0, "N",
     "List at most N diagnostics for a file; the verdict counts them all." DEFAULT_IS(
         DOTXSI_DEFAULT_MAX_DIAGNOSTICS),
     .whole = &settings.max_diagnostics, .least = 1},
    {0},
};

_Static_assert(DOTXSI_DEFAULT_MAX_TOKEN_BYTES == 16 << 20, "the help states this default");

static size_t limit(uint64_t asked)
{
    return asked < DOTXSI_DEFAULT_MAX_BYTES ? (size_t)asked : DOTXSI_DEFAULT_MAX_BYTES;
}

dotxsi_options cli_library_options(void)
{
    return (dotxsi_options){
        .max_bytes = limit(settings.max_bytes),
        .max_depth = limit(settings.max_depth),
        .max_token_bytes = limit(settings.max_token_bytes),
        .max_diagnostics = limit(settings.max_diagnostics),
        .ignored_codes = settings.ignored.items,
        .ignored_code_count = settings.ignored.count,
        .fragment = settings.fragment,
        .fragment_version =
            settings.version ? dotxsi_format_version_from_name(settings.version) : 0,
    };
}

void cli_heed_every_error(void)
{
    size_t kept = 0;

    for (size_t i = 0; i < settings.ignored.count; i++) {
        const dotxsi_rule *rule = dotxsi_rule_find(settings.ignored.items[i]);
        if (!rule || rule->severity != DOTXSI_ERROR)
            settings.ignored.items[kept++] = settings.ignored.items[i];
    }
    settings.ignored.count = kept;
}

static int convert(cli_job *job)
{
    dotxsi_text text = {.heap = &job->heap};
    bool converted = cli_convert_to_utf8(settings.encoding, job->data, job->size, &text);

    job->reencoded =
        text.count != job->size || (text.count && memcmp(text.items, job->data, text.count) != 0);
    job->data = job->converted = text.items;
    job->size = text.count;
    dotxsi_input_close(&job->input);
    if (!converted)
        return cli_fail(job, job->file.path, "the file has bytes that are not %s; check --encoding",
                        settings.encoding);
    return CLI_OK;
}

int cli_read(cli_job *job)
{
    const char *path = job->file.path;
    size_t most = settings.max_bytes ? limit(settings.max_bytes) : DOTXSI_DEFAULT_MAX_BYTES;

    if (job->file.trouble)
        return cli_fail(job, path, "%s", job->file.trouble);
    dotxsi_status status =
        dotxsi_input_open(&job->input, cli_is_standard_stream(path) ? NULL : path, most, NULL);
    job->too_large = status == DOTXSI_TOO_LARGE;
    if (job->too_large)
        return cli_fail(job, path, "the file is larger than the limit of %zu bytes (--max-bytes)",
                        most);
    if (status != DOTXSI_OK)
        return cli_check(job, status);
    job->data = job->input.data;
    job->size = job->input.size;
    return settings.encoding ? convert(job) : CLI_OK;
}

int cli_parse(cli_job *job, bool check_only)
{
    dotxsi_options options = cli_library_options();

    if (cli_read(job) != CLI_OK)
        return CLI_TROUBLE;
    options.check_only = check_only;
    dotxsi_status status = dotxsi_parse(job->data, job->size, &options, &job->doc);
    if (status == DOTXSI_BAD_ARGUMENT)
        return cli_fail(job, NULL, "DOTXSI_KERNEL names no kernel that runs on this processor");
    return cli_check(job, status);
}

int cli_verdict_status(dotxsi_verdict verdict)
{
    return verdict == DOTXSI_VALID ? CLI_OK : verdict == DOTXSI_INVALID ? CLI_INVALID : CLI_TROUBLE;
}

int cli_load(cli_job *job)
{
    if (cli_parse(job, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_verdict verdict = dotxsi_doc_verdict(job->doc);
    if (verdict != DOTXSI_VALID) {
        cli_report report = cli_report_on(job, CLI_STDERR);
        cli_add_diagnostics(&report, DOTXSI_ERROR);
        cli_add_verdict(&report, verdict);
    }
    return cli_verdict_status(verdict);
}
