//! JSON-RPC 2.0: requests, notifications and batches, whatever their methods.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::{Code, Error, Result};
use crate::limits::{MAX_BATCH, MAX_BATCH_BYTES, MAX_OBJECTS, MAX_REQUEST_BYTES};

/// JSON that is passed on as it was written, so that no number loses digits.
pub(crate) type Json = Box<RawValue>;

/// Carries out a method, with its parameters if it has any.
type Call<'a> = &'a dyn Fn(&str, Option<&RawValue>) -> Result<Json>;

#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: &'a RawValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
}

pub(crate) fn to_json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("a result is JSON")
}

/// The reply to a message that a host will not pass on, for this `cause`.
#[doc(hidden)]
pub fn refusal(cause: &str) -> String {
    reply(RawValue::NULL, Err(Code::InvalidRequest.because(cause)))
}

fn reply(id: &RawValue, outcome: Result<Json>) -> String {
    let (result, error) = outcome.map_or_else(|error| (None, Some(error)), |ok| (Some(ok), None));
    serde_json::to_string(&Response { jsonrpc: "2.0", id, result, error }).expect("a reply is JSON")
}

/// The reply to `message`, unless it holds only notifications.
pub(crate) fn answer(message: &[u8], call: Call) -> Option<String> {
    let refuse = |error| Some(reply(RawValue::NULL, Err(error)));
    let whole = match parse(message) {
        Ok(whole) => whole,
        Err(error) => return refuse(error),
    };
    match serde_json::from_str::<Vec<&RawValue>>(whole.get()) {
        Err(_) => answer_one(whole, call),
        Ok(batch) if batch.is_empty() => refuse(Code::InvalidRequest.because("the batch is empty")),
        Ok(batch) if batch.len() > MAX_BATCH => {
            refuse(Code::OverLimit.because(format!("a batch holds at most {MAX_BATCH} requests")))
        }
        Ok(batch) => {
            let cause = format!("the replies to a batch may have {} MB", MAX_BATCH_BYTES >> 20);
            let too_long: Call = &|_, _| Err(Code::OverLimit.because(&cause));
            let mut bytes = 0;
            let answer = |one| {
                let call = if bytes < MAX_BATCH_BYTES { call } else { too_long };
                answer_one(one, call).inspect(|reply| bytes += reply.len())
            };
            let replies = Vec::from_iter(batch.into_iter().filter_map(answer));
            (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
        }
    }
}

fn parse(message: &[u8]) -> Result<&RawValue> {
    if message.len() > MAX_REQUEST_BYTES {
        let cause = format!("the message is too large: the limit is {MAX_REQUEST_BYTES} bytes");
        return Err(Code::OverLimit.because(cause));
    }
    if message.iter().filter(|&&byte| byte == b'{').count() > MAX_OBJECTS {
        let cause = format!("the message is too large: the limit is {MAX_OBJECTS} objects");
        return Err(Code::OverLimit.because(cause));
    }
    let text = str::from_utf8(message)
        .map_err(|error| Code::NotJson.because(format!("the message is not UTF-8: {error}")))?;
    // Some languages' writers begin a stream with a byte-order mark.
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| Code::NotJson.because(format!("the message is not JSON: {error}")))
}

fn answer_one(request: &RawValue, call: Call) -> Option<String> {
    let invalid = |id, cause| Some(reply(id, Err(Code::InvalidRequest.because(cause))));
    let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(request.get()) else {
        return invalid(RawValue::NULL, "a request is an object");
    };
    let id = fields.get("id").copied();
    if id.is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) {
        return invalid(RawValue::NULL, "\"id\" is a number or a string");
    }
    let text = |key| serde_json::from_str::<String>(fields.get(key)?.get()).ok();
    if text("jsonrpc").as_deref() != Some("2.0") {
        return invalid(id.unwrap_or(RawValue::NULL), "a request needs \"jsonrpc\": \"2.0\"");
    }
    let Some(method) = text("method") else {
        return invalid(id.unwrap_or(RawValue::NULL), "a request needs a \"method\" in quotes");
    };
    // A defect in one game or agent must not end the games of every other client.
    let outcome = catch_unwind(AssertUnwindSafe(|| call(&method, fields.get("params").copied())));
    let defect = |_| Err(Code::Internal.because(format!("{method} failed on a defect of ours")));
    id.map(|id| reply(id, outcome.unwrap_or_else(defect)))
}
