/* The sandtable protocol as a C library. Made by cbindgen from src/lib.rs: do not edit. */

#ifndef SANDTABLE_H
#define SANDTABLE_H

#include <stddef.h>
#include <stdint.h>

/**
 * A server, with its open games and loaded models. Any number of threads may call it at once.
 */
typedef struct Sandtable Sandtable;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes a server of the three games, whose own agent is `neural`. End it with `sandtable_close`.
 */
struct Sandtable *sandtable_open(void);

/**
 * Answers one JSON-RPC `message` in UTF-8. The reply is never null: whatever goes wrong, a null
 * pointer included, it is a JSON-RPC error. A notification gets an empty text. Pass each reply to
 * `sandtable_free`.
 *
 * # Safety
 *
 * `server` is null or open, and `message` is null or ends with a zero byte.
 */
char *sandtable_call(const struct Sandtable *server, const char *message);

/**
 * Loads a model from the `length` bytes of its file, and keeps no pointer to them. The reply is that
 * of the method `load_model`, whose `agent` is a name for `decide`. Pass it to `sandtable_free`.
 *
 * # Safety
 *
 * `server` is null or open, and `bytes` is null or points to `length` bytes.
 */
char *sandtable_load_model(const struct Sandtable *server,
                           const uint8_t *bytes,
                           size_t length);

/**
 * Frees a `reply`. Null is allowed.
 *
 * # Safety
 *
 * `reply` is null, or came from this library, unchanged and not yet freed.
 */
void sandtable_free(char *reply);

/**
 * Ends a `server`, with its games and models. Its replies stay valid. Null is allowed.
 *
 * # Safety
 *
 * `server` is null, or open and in use by no other thread.
 */
void sandtable_close(struct Sandtable *server);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SANDTABLE_H */
