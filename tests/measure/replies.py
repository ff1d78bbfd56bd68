"""Replies in the shapes that each provider documents, with made-up values.

Each function takes a text and whether the generation ran out of tokens.
"""


def openai_chat(text, cut, refusal=None):
    message = {"role": "assistant", "content": text, "refusal": refusal, "annotations": []}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1741569952,
        "model": "m",
        "choices": [
            {"index": 0, "message": message, "logprobs": None, "finish_reason": "length" if cut else "stop"}
        ],
        "usage": {
            "prompt_tokens": 19,
            "completion_tokens": 10,
            "total_tokens": 29,
            "prompt_tokens_details": {"cached_tokens": 0, "audio_tokens": 0},
            "completion_tokens_details": {"reasoning_tokens": 0, "audio_tokens": 0},
        },
        "service_tier": "default",
        "system_fingerprint": "fp_1",
    }


def openai_batch(text, cut, refusal=None):
    response = {"status_code": 200, "request_id": "req_1", "body": openai_chat(text, cut, refusal)}
    return {"id": "batch_req_1", "custom_id": "request-1", "response": response, "error": None}


def openai_completion(text, cut):
    choice = {"text": text, "index": 0, "logprobs": None, "finish_reason": "length" if cut else "stop"}
    return openai_chat(text, cut) | {"object": "text_completion", "choices": [choice]}


def openai_response(text, cut, part=None):
    status = "incomplete" if cut else "completed"
    part = part or {"type": "output_text", "text": text, "annotations": [], "logprobs": []}
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1741476542,
        "status": status,
        "background": False,
        "billing": {"payer": "developer"},
        "error": None,
        "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
        "instructions": "Answer briefly.",
        "max_output_tokens": None,
        "model": "m",
        "output": [
            {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Recalling."}]},
            {"type": "message", "id": "msg_1", "status": status, "role": "assistant", "content": [part]},
        ],
        "parallel_tool_calls": True,
        "previous_response_id": None,
        "reasoning": {"effort": "medium", "summary": "auto"},
        "service_tier": "default",
        "store": True,
        "temperature": 1.0,
        "text": {"format": {"type": "text"}, "verbosity": "medium"},
        "tool_choice": "auto",
        "tools": [],
        "top_p": 1.0,
        "truncation": "disabled",
        "usage": {"input_tokens": 36, "output_tokens": 87, "total_tokens": 123},
        "user": None,
        "metadata": {},
    }


def openrouter(text, cut):
    reply = openai_chat(text, cut) | {"provider": "P"}
    choice = reply["choices"][0]
    choice["native_finish_reason"] = choice["finish_reason"]
    choice["message"] |= {
        "reasoning": "Hm.",
        "reasoning_details": [{"type": "reasoning.text", "text": "Hm."}],
    }
    return reply


def anthropic(text, cut, reason="end_turn"):
    citation = {"type": "char_location", "cited_text": "Other words.", "document_index": 0}
    parts = [
        {"type": "thinking", "thinking": "Recalling.", "signature": "c2ln"},
        {"type": "text", "text": text[:3], "citations": None},
        {"type": "text", "text": text[3:], "citations": [citation]},
    ]
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "container": None,
        "content": parts if text else [],
        "stop_reason": "max_tokens" if cut else reason,
        "stop_sequence": None,
        "usage": {
            "input_tokens": 10,
            "cache_read_input_tokens": 0,
            "output_tokens": 9,
            "service_tier": "standard",
        },
    }


def anthropic_batch(text, cut):
    return {"custom_id": "request-1", "result": {"type": "succeeded", "message": anthropic(text, cut)}}


def gemini(text, cut, reason="STOP"):
    parts = [
        {"text": "Recalling.", "thought": True},
        {"text": text[:3]},
        {"text": text[3:], "thoughtSignature": "c2ln"},
    ]
    candidate = {
        "finishReason": "MAX_TOKENS" if cut else reason,
        "safetyRatings": [{"category": "HARM_CATEGORY_HARASSMENT", "probability": "NEGLIGIBLE"}],
        "citationMetadata": {"citationSources": [{"startIndex": 0, "endIndex": 3}]},
        "avgLogprobs": -0.25,
        "index": 0,
    }
    return {
        "candidates": [candidate | ({"content": {"role": "model", "parts": parts}} if text else {})],
        "usageMetadata": {"promptTokenCount": 4, "candidatesTokenCount": 6, "totalTokenCount": 10},
        "modelVersion": "m-001",
        "createTime": "2025-01-01T00:00:00Z",
        "responseId": "r1",
    }


def vertex_batch(text, cut):
    request = {"contents": [{"role": "user", "parts": [{"text": "Where?"}]}]}
    return {
        "status": "",
        "processed_time": "2025-01-01T00:00:00Z",
        "request": request,
        "response": gemini(text, cut),
    }


def bedrock(text, cut):
    content = [{"reasoningContent": {"reasoningText": {"text": "Recalling."}}}, {"text": text}]
    return {
        "output": {"message": {"role": "assistant", "content": content}},
        "stopReason": "max_tokens" if cut else "end_turn",
        "usage": {"inputTokens": 4, "outputTokens": 6, "totalTokens": 10},
        "metrics": {"latencyMs": 300},
    }


def _ollama(cut):
    return {
        "model": "m",
        "created_at": "2025-01-01T00:00:00Z",
        "done": True,
        "done_reason": "length" if cut else "stop",
        "total_duration": 5000,
        "load_duration": 1000,
        "prompt_eval_count": 4,
        "eval_count": 6,
    }


def ollama_chat(text, cut):
    return _ollama(cut) | {"message": {"role": "assistant", "content": text, "thinking": "Recalling."}}


def ollama_generate(text, cut):
    return _ollama(cut) | {"response": text, "thinking": "Recalling.", "context": [1, 2, 3]}


PROVIDERS = [
    *(openai_chat, openai_batch, openai_completion, openai_response, openrouter, anthropic, anthropic_batch),
    *(gemini, vertex_batch, bedrock, ollama_chat, ollama_generate),
]
