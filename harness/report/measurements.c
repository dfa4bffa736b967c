#include "report/measurements.h"

#include "base/statistics.h"
#include "report/console.h"

#include <string.h>

/* The clock counts whole microseconds, so a call that takes 1 or 2 easily doubles. */
#define LEAST_CHANGE_US 5

static const struct change_kind slowdown = {"Slowdowns", TONE_BAD},
                                speed_up = {"Speed-ups", TONE_GOOD};

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static struct spread spread_at(const json_t *metric)
{
    return (struct spread){number_at(metric, "bottom"), number_at(metric, "low"),
                           number_at(metric, "median"), number_at(metric, "high"),
                           number_at(metric, "top")};
}

/* For three digits or more, without an exponent. */
static int decimals_for(double value)
{
    return value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
}

static void print_metric(const json_t *metric)
{
    struct spread spread = spread_at(metric);
    int decimals = decimals_for(spread.median);

    console_print(stdout, "    %-10s %-24s %8.*f %-4s  (%.*f to %.*f)\n",
                  json_fact(metric, "group"), json_fact(metric, "name"), decimals, spread.median,
                  json_fact(metric, "unit"), decimals, spread.low, decimals, spread.high);
}

static void print_curve(const json_t *curve)
{
    const json_t *values = json_object_get(curve, "values");
    double growth = number_at(curve, "growth_per_minute");

    console_print(stdout, "    %-18s %.4g to %.4g %s", json_fact(curve, "name"),
                  json_number_value(json_array_get(values, 0)),
                  json_number_value(json_array_get(values, json_array_size(values) - 1)),
                  json_fact(curve, "unit"));
    if (growth > 0)
        printf(", GROWING steadily by %.1f a minute", growth);
    putchar('\n');
}

static void print_lists(const struct results *results, const char *key, const char *title,
                        void (*print)(const json_t *item))
{
    unsigned printed = 0;

    for (unsigned i = 0; i < results->cases->len; i++) {
        const struct result *result = results->cases->pdata[i];
        const json_t *list = json_object_get(result->details, key);
        const char *soaked = result_text(result, "soaked");

        if (!json_is_array(list))
            continue;
        if (printed++ == 0)
            puts(title);
        console_print(stdout, "  %s%s%s\n", result->name, soaked ? ": " : "", soaked ? soaked : "");
        for (size_t j = 0; j < json_array_size(list); j++)
            print(json_array_get(list, j));
    }
    if (printed)
        putchar('\n');
}

void measurements_print(const struct results *results)
{
    print_lists(results, "metrics", "Measurements: median (quartiles)", print_metric);
    print_lists(results, "curves", "Soak: first to last", print_curve);
}

static bool agree_in(const json_t *metric, const json_t *other, const char *key)
{
    return strcmp(json_fact(metric, key), json_fact(other, key)) == 0;
}

static const json_t *same_metric(const struct result *result, const json_t *metric)
{
    const json_t *metrics = json_object_get(result->details, "metrics");

    for (size_t i = 0; i < json_array_size(metrics); i++) {
        const json_t *other = json_array_get(metrics, i);

        if (agree_in(metric, other, "group") && agree_in(metric, other, "name") &&
            agree_in(metric, other, "unit"))
            return other;
    }
    return NULL;
}

static bool has_changed(const json_t *old, const json_t *new, const struct change_kind *kind)
{
    bool higher_is_better = json_is_true(json_object_get(new, "higher_is_better"));

    if (strcmp(json_fact(new, "unit"), "us") == 0 &&
        ABS(number_at(new, "median") - number_at(old, "median")) < LEAST_CHANGE_US)
        return false;
    return kind == &slowdown
               ? is_worse_beyond_noise(spread_at(old), spread_at(new), higher_is_better)
               : is_worse_beyond_noise(spread_at(new), spread_at(old), higher_is_better);
}

static void compare_metrics(struct changes *changes, const struct result *old,
                            const struct result *new, const struct change_kind *kind)
{
    const json_t *metrics = json_object_get(new->details, "metrics");
    g_autoptr(GString) note = g_string_new(NULL);

    for (size_t i = 0; i < json_array_size(metrics); i++) {
        const json_t *after = json_array_get(metrics, i), *before = same_metric(old, after);
        double was = number_at(before, "median"), now = number_at(after, "median");

        if (before && has_changed(before, after, kind))
            g_string_append_printf(note, "%s%s %s was %.*f, now %.*f %s", note->len ? "; " : "",
                                   json_fact(after, "group"), json_fact(after, "name"),
                                   decimals_for(was), was, decimals_for(now), now,
                                   json_fact(after, "unit"));
    }
    if (note->len)
        changes_add_case(changes, kind, new, note->str);
}

/* The time of calls that gave wrong data means nothing. */
void measurements_compare(struct changes *changes)
{
    for (unsigned i = 0; i < changes->new->cases->len; i++) {
        const struct result *new = changes->new->cases->pdata[i];
        const struct result *old = results_find(changes->old, new->name);

        if (old && status_passed(old->outcome) && status_passed(new->outcome)) {
            compare_metrics(changes, old, new, &slowdown);
            compare_metrics(changes, old, new, &speed_up);
        }
    }
}
