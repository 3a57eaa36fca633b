// The yardstick: simdjson's On-Demand parser reads every number of each JSON array.
#include <simdjson.h>

#include <cstdio>

int main(int argc, char **argv)
{
    simdjson::ondemand::parser parser;
    double sum = 0;

    for (int i = 1; i < argc; i++) {
        simdjson::padded_string json = simdjson::padded_string::load(argv[i]);
        simdjson::ondemand::document document = parser.iterate(json);
        for (double number : document.get_array())
            sum += number;
    }
    std::printf("%g\n", sum);
}
