/* Chromium's DevTools protocol: JSON messages, each ended by a zero byte, on descriptors 3 and 4.
 */
#include "browser.h"

#include <glib-unix.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* One browser serves all tests of the process, since it is slow to start. */
static struct {
    GPid pid;
    FILE *commands, *replies;
    char *profile, *session;
    int last_id;
    bool loaded;
} browser;

static json_t *receive(void)
{
    char *text = NULL;
    size_t size = 0;

    if (getdelim(&text, &size, '\0', browser.replies) < 0)
        g_error("Chromium has ended");

    json_t *message = json_loads(text, 0, NULL);
    const char *event = json_string_value(json_object_get(message, "method"));

    if (g_strcmp0(event, "Runtime.exceptionThrown") == 0 || g_strcmp0(event, "Log.entryAdded") == 0)
        g_error("the page went wrong: %s", text);
    browser.loaded |= g_strcmp0(event, "Page.loadEventFired") == 0;
    free(text);
    return message;
}

/* Takes over `parameters`, and gives the string at `key` of the result, if any. */
static const char *call(const char *method, json_t *parameters, const char *key)
{
    json_auto_t *command = json_pack("{si ss so* ss*}", "id", ++browser.last_id, "method", method,
                                     "params", parameters, "sessionId", browser.session);

    json_dumpf(command, browser.commands, JSON_COMPACT);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    for (;;) {
        json_auto_t *reply = receive();
        json_t *result = json_object_get(reply, "result");

        if (json_integer_value(json_object_get(reply, "id")) != browser.last_id)
            continue;
        if (!result || json_object_get(result, "exceptionDetails"))
            g_error("%s gives %s", json_dumps(command, 0), json_dumps(reply, 0));
        if (json_object_get(result, "result"))
            result = json_object_get(result, "result");
        return key ? text_of("%s", json_string_value(json_object_get(result, key))) : NULL;
    }
}

/* Chromium ends when its commands do. */
static void stop(void)
{
    fclose(browser.commands);
    waitpid(browser.pid, NULL, 0);
    g_spawn_sync(NULL, (char *[]){"rm", "-rf", browser.profile, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                 NULL, NULL, NULL, NULL, NULL, NULL);
}

static void start(void)
{
    g_autoptr(GError) error = NULL;
    int commands[2], replies[2];

    browser.profile = g_dir_make_tmp("clgltst-browser-XXXXXX", NULL);
    g_assert_true(g_unix_open_pipe(commands, FD_CLOEXEC, NULL));
    g_assert_true(g_unix_open_pipe(replies, FD_CLOEXEC, NULL));

    const char *argv[] = {g_getenv("CHROMIUM") ? g_getenv("CHROMIUM") : "chromium", "--headless",
                          "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                          "--disable-background-networking", "--disable-component-update",
                          "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
                          "--window-size=1280,900", text_of("--user-data-dir=%s", browser.profile),
                          /* It refuses to start as root with its sandbox. */
                          geteuid() == 0 ? "--no-sandbox" : NULL, NULL};

    g_spawn_async_with_pipes_and_fds("/", argv, NULL,
                                     G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                         G_SPAWN_STDERR_TO_DEV_NULL,
                                     NULL, NULL, -1, -1, -1, (int[]){commands[0], replies[1]},
                                     (int[]){3, 4}, 2, &browser.pid, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    close(commands[0]);
    close(replies[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.replies = fdopen(replies[0], "r");
    atexit(stop);

    const char *tab = call("Target.createTarget", json_pack("{ss}", "url", ""), "targetId");
    browser.session =
        g_strdup(call("Target.attachToTarget",
                      json_pack("{ss sb}", "targetId", tab, "flatten", true), "sessionId"));
    call("Page.enable", NULL, NULL);
    call("Runtime.enable", NULL, NULL);
    call("Log.enable", NULL, NULL);
}

void browser_open(const char *address)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *uri = g_filename_to_uri(folder, NULL, NULL);
    size_t length = strcspn(address, "#");

    if (!browser.pid)
        start();
    browser.loaded = false;
    /* The query makes it load afresh, although only the filters may differ from the last page. */
    call("Page.navigate",
         json_pack(
             "{ss}", "url",
             text_of("%s/%.*s?%d%s", uri, (int)length, address, browser.last_id, address + length)),
         NULL);
    while (!browser.loaded || browser_count("main") == 0)
        json_decref(receive());
}

const char *browser_value(const char *expression)
{
    return call("Runtime.evaluate",
                json_pack("{ss sb}", "expression",
                          text_of("(async () => String(await (%s)))()", expression), "awaitPromise",
                          true),
                "value");
}

const char *browser_text(const char *selector)
{
    return browser_value(text_of(
        "[...document.querySelectorAll(`%s`)].map((e) => e.innerText).join('\\n')", selector));
}

unsigned browser_count(const char *selector)
{
    return (unsigned)strtoul(
        browser_value(text_of("document.querySelectorAll(`%s`).length", selector)), NULL, 10);
}

void browser_click(const char *selector)
{
    const char *element = text_of("document.querySelector(`%s`)", selector);
    char *rest;

    browser_value(text_of("%s.scrollIntoView({block: 'center'})", element));
    double x = g_ascii_strtod(
        browser_value(text_of("((box) => `${box.x + box.width / 2} ${box.y + box.height / 2}`)"
                              "(%s.getBoundingClientRect())",
                              element)),
        &rest);

    for (int up = 0; up < 2; up++) {
        call("Input.dispatchMouseEvent",
             json_pack("{ss sf sf ss si}", "type", up ? "mouseReleased" : "mousePressed", "x", x,
                       "y", g_ascii_strtod(rest, NULL), "button", "left", "clickCount", 1),
             NULL);
    }
}

void browser_type(const char *selector, const char *text)
{
    browser_click(selector);
    call("Input.insertText", json_pack("{ss}", "text", text), NULL);
}
