/* Loads a model, and has it play blue against `scripted` in a game of the model's kind.
 *
 *     play MODEL.safetensors [SEED]
 *
 * A real client would read the replies with its JSON library. This one only passes parts of them
 * on, so finding a member's text is all that it needs. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sandtable.h"

/* A piece of a reply. Print it with "%.*s". */
typedef struct {
    int length;
    const char *text;
} Json;

/* The value that begins at `text`. */
static Json value_at(const char *text) {
    const char *end = text;
    for (int depth = 0; *end && (depth > 0 || !strchr(",:]}", *end)); end++) {
        if (*end == '"') {
            for (end++; *end != '"'; end++) end += *end == '\\';
        }
        depth += (*end == '{' || *end == '[') - (*end == '}' || *end == ']');
    }
    return (Json){(int)(end - text), text};
}

/* The member called `key` of the object that begins at `text`, or an empty piece. */
static Json member(const char *text, const char *key) {
    while (*text == '{' || *text == ',') {
        Json name = value_at(text + 1), value = value_at(name.text + name.length + 1);
        if (name.length - 2 == (int)strlen(key) && !strncmp(name.text + 1, key, strlen(key))) {
            return value;
        }
        text = value.text + value.length;
    }
    return (Json){0, ""};
}

static Json result(const char *reply, const char *key) {
    return member(member(reply, "result").text, key);
}

/* Passes a reply on, or ends the program if it is an error. */
static char *checked(Sandtable *server, char *reply) {
    Json message = member(member(reply, "error").text, "message");
    if (message.length > 0) {
        fprintf(stderr, "error: %.*s\n", message.length, message.text);
        sandtable_free(reply);
        sandtable_close(server);
        exit(EXIT_FAILURE);
    }
    return reply;
}

/* Calls a method, whose parameters are formatted as by printf. */
static char *call(Sandtable *server, const char *method, const char *params, ...) {
    static char message[8 << 20]; /* the longest that the protocol takes */
    const char *opening = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":{";
    size_t length = (size_t)snprintf(message, sizeof message, opening, method);
    va_list arguments;
    va_start(arguments, params);
    vsnprintf(message + length, sizeof message - length - 2, params, arguments);
    va_end(arguments);
    return checked(server, sandtable_call(server, strcat(message, "}}")));
}

static char *load_model(Sandtable *server, const char *path) {
    static uint8_t bytes[6 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        sandtable_close(server);
        exit(EXIT_FAILURE);
    }
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return checked(server, sandtable_load_model(server, bytes, length));
}

/* Has `agent` give the orders of `side`, and returns the game's new status. */
static char *give_orders(Sandtable *server, int id, const char *side, Json agent, int seed) {
    char *seen = call(server, "view", "\"id\":%d,\"side\":\"%s\"", id, side);
    Json view = result(seen, "view");
    char *plan = call(server, "decide", "\"view\":%.*s,\"agent\":%.*s,\"seed\":%d", view.length,
                      view.text, agent.length, agent.text, seed);
    Json orders = result(plan, "orders");
    char *status = call(server, "submit", "\"id\":%d,\"side\":\"%s\",\"orders\":%.*s", id, side,
                        orders.length, orders.text);
    sandtable_free(plan);
    sandtable_free(seen);
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: %s MODEL.safetensors [SEED]\n", argv[0]);
        return 2;
    }
    Sandtable *server = sandtable_open();
    char *loaded = load_model(server, argv[1]);
    Json model = result(loaded, "agent"), game = result(loaded, "game");
    char *status = call(server, "new_game", "\"game\":%.*s,\"seed\":%d", game.length, game.text,
                        argc > 2 ? atoi(argv[2]) : 0);
    int id = atoi(result(status, "id").text);

    for (int seed = 0; strncmp(result(status, "awaits").text, "[]", 2); seed++) {
        int is_blue = !strncmp(result(status, "awaits").text, "[\"blue\"", 7);
        sandtable_free(status);
        status = is_blue ? give_orders(server, id, "blue", model, seed)
                         : give_orders(server, id, "red", value_at("\"scripted\""), seed);
    }

    Json turn = result(status, "turn"), outcome = result(status, "outcome");
    printf("over in turn %.*s: %.*s\n", turn.length, turn.text, outcome.length, outcome.text);
    sandtable_free(status);
    sandtable_free(loaded);
    sandtable_close(server);
    return EXIT_SUCCESS;
}
