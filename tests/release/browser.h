/* Drives a page in headless Chromium, which is $CHROMIUM or `chromium` on the PATH. An exception in
 * the page, or a request for anything but the page, fails the test. */
#ifndef CLGLTST_TESTS_RELEASE_BROWSER_H
#define CLGLTST_TESTS_RELEASE_BROWSER_H

#include "rig.h"

/* `address` is a file below the current folder, with any "#filters". */
void browser_open(const char *address);

/* The value of a JavaScript expression, as a string. */
const char *browser_value(const char *expression);

/* The visible text of the elements that match, a line for each; and how many there are. */
const char *browser_text(const char *selector);
unsigned browser_count(const char *selector);

/* With the mouse and the keyboard, on the first element that matches. */
void browser_click(const char *selector);
void browser_type(const char *selector, const char *text);

#endif
