#include "cli/help.h"

#include <string.h>

static void add_words(dotxsi_text *script, cli_words words)
{
    dotxsi_text_add_string(script, "words='");
    for (size_t i = 0; words(i); i++)
        dotxsi_text_format(script, "%s%s", i ? " " : "", words(i));
    dotxsi_text_add_string(script, "'");
}

static bool takes_path(const cli_option *option)
{
    const char *name = option->value_name;
    return strcmp(name, "FILE") == 0 || strcmp(name, "OUT") == 0 || strcmp(name, "DIR") == 0;
}

/* A pattern of the `case` in the script below is "COMMAND PREVIOUS CURRENT". */
static void add_value_case(dotxsi_text *script, const cli_command *command,
                           const cli_option *option)
{
    dotxsi_text_format(script, "    '%s --%s '*", command->name, option->name);
    if (option->letter)
        dotxsi_text_format(script, " | '%s -%c '*", command->name, option->letter);
    dotxsi_text_add_string(script, ") ");
    if (option->words)
        add_words(script, option->words);
    else if (takes_path(option))
        dotxsi_text_add_string(script, "return");
    dotxsi_text_add_string(script, " ;;\n");
}

static void add_command_cases(dotxsi_text *script, const cli_command *command)
{
    const cli_option *option;

    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        if (option->value_name)
            add_value_case(script, command, option);
    dotxsi_text_format(script, "    '%s '*' -'*) words='", command->name);
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        dotxsi_text_format(script, "%s--%s", i ? " " : "", option->name);
    dotxsi_text_add_string(script, "' ;;\n");
    if (command->operand_words) {
        dotxsi_text_format(script, "    '%s '*) ", command->name);
        add_words(script, command->operand_words);
        dotxsi_text_add_string(script, " ;;\n");
    }
}

void cli_add_bash_completion(dotxsi_text *script)
{
    dotxsi_text_add_string(
        script, "# Completion of dotxsi for bash. A plain return leaves the word to be completed "
                "as a path.\n"
                "_dotxsi() {\n"
                "    local command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]} words=\n"
                "    local previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
                "    ((COMP_CWORD > 1)) || command=\n"
                "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                "    [[ $current != = ]] || current=\n"
                "    case \"$command $previous $current\" in\n"
                "    ' '*' -'*) words='--help --version' ;;\n"
                "    ' '*) ");
    add_words(script, cli_command_name_at);
    dotxsi_text_add_string(script, " ;;\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        add_command_cases(script, *command);
    dotxsi_text_add_string(script,
                           "    *) return ;;\n"
                           "    esac\n"
                           "    compopt +o default 2>/dev/null\n"
                           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                           "}\n"
                           "complete -o default -F _dotxsi dotxsi\n");
}
