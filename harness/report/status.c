#include "report/status.h"

#include "base/errors.h"

static const char *const names[STATUS_COUNT + 1] = {
    [STATUS_PASS] = "Pass",
    [STATUS_WARN] = "Warn",
    [STATUS_SKIP] = "Skip",
    [STATUS_FAIL] = "Fail",
    [STATUS_CRASH] = "Crash",
    [STATUS_TIMEOUT] = "Timeout",
    [STATUS_MISSING] = "Missing",
    [STATUS_FLAKE] = "Flake",
    [STATUS_KNOWN_FLAKE] = "KnownFlake",
    [STATUS_EXPECTED_FAIL] = "ExpectedFail",
    [STATUS_IMPROVED_TO_PASS] = "UnexpectedImprovement(Pass)",
    [STATUS_IMPROVED_TO_WARN] = "UnexpectedImprovement(Warn)",
    [STATUS_IMPROVED_TO_SKIP] = "UnexpectedImprovement(Skip)",
};

const char *status_name(enum status status)
{
    return names[status];
}

bool status_parse(const char *name, enum status *status, GError **error)
{
    for (enum status candidate = STATUS_PASS; candidate < STATUS_COUNT; candidate++) {
        if (g_ascii_strcasecmp(name, names[candidate]) == 0) {
            *status = candidate;
            return true;
        }
    }
    return error_unknown(error, "status", name, names);
}

bool status_fails_run(enum status status)
{
    return status > STATUS_SKIP && status != STATUS_KNOWN_FLAKE && status != STATUS_EXPECTED_FAIL;
}

bool status_passed(enum status status)
{
    return status == STATUS_PASS || status == STATUS_WARN;
}
