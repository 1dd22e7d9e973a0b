/* Misuses the C library in each way that it promises to survive, and prints each reply. */

#include <stdio.h>

#include "sandtable.h"

static void show(char *reply) {
    printf("%s\n", reply);
    sandtable_free(reply);
}

int main(void) {
    const char *hello = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"hello\"}";
    const uint8_t junk[] = "not a model";
    Sandtable *server = sandtable_open();
    show(sandtable_call(NULL, hello));
    show(sandtable_call(server, NULL));
    show(sandtable_call(server, "{\"\xff\xfe\"}"));
    show(sandtable_load_model(NULL, junk, sizeof junk));
    show(sandtable_load_model(server, NULL, 8));
    show(sandtable_load_model(server, junk, sizeof junk));
    show(sandtable_load_model(server, junk, 0));
    show(sandtable_load_model(server, junk, (size_t)-1));
    show(sandtable_call(server, "{\"jsonrpc\":\"2.0\",\"method\":\"hello\"}"));
    char *last = sandtable_call(server, hello);
    sandtable_close(server);
    show(last);
    sandtable_free(NULL);
    sandtable_close(NULL);
    return 0;
}
