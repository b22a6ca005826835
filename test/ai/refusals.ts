/** What the real APIs answer with 400, from their documentation. Each function gives the cause, or undefined. */

function badTool(name, schema) {
  if (!/^[a-zA-Z0-9_-]{1,64}$/.test(name ?? '')) return `invalid tool name ${name}`
  if (schema?.type !== 'object') return `${name}: the schema must be of type object`
  const combinator = ['oneOf', 'anyOf', 'allOf', 'enum', 'not'].find((key) => key in schema)
  if (combinator) return `${name}: no ${combinator} at the top of a schema`
  return badNode(schema, name)
}

function badNode(node, path) {
  if (typeof node !== 'object' || node === null) return undefined
  if (node.type === 'array' && !node.items) return `${path}: array schema missing items`
  const children = [...Object.entries(node.properties ?? {}), ['items', node.items], ...(node.anyOf ?? []).entries()]
  return children.map(([key, child]) => badNode(child, `${path}.${key}`)).find(Boolean)
}

const parses = (text) => {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

function openai({ model, messages, tools }) {
  if (!model) return 'model is required'
  if (tools?.length === 0) return 'tools must not be empty'
  let open = new Set()
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!open.delete(message.tool_call_id)) return 'a tool message must answer a preceding tool call'
      continue
    }
    if (open.size > 0) break
    if (message.tool_calls?.length === 0) return 'tool_calls must not be empty'
    if (message.tool_calls?.some((call) => !call.id || !parses(call.function.arguments))) return 'invalid tool call'
    open = new Set(message.tool_calls?.map((call) => call.id))
  }
  if (open.size > 0) return 'every tool call must be followed by its tool message'
  return tools?.map((tool) => badTool(tool.function?.name, tool.function?.parameters)).find(Boolean)
}

function anthropic({ model, max_tokens, messages, tools }) {
  if (!model) return 'model: required'
  if (!Number.isInteger(max_tokens)) return 'max_tokens: required'
  let open = []
  for (const { role, content } of messages) {
    if (role !== 'user' && role !== 'assistant') return `unexpected role ${role}`
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content
    if (blocks.length === 0 || blocks.some((block) => block.text?.trim() === '')) return 'content must not be empty'
    const results = blocks.filter((block) => block.type === 'tool_result').map((block) => block.tool_use_id)
    if (String(results.toSorted()) !== String(open.toSorted())) return 'tool_use and tool_result blocks must pair up'
    open = blocks.filter((block) => block.type === 'tool_use').map((block) => block.id)
  }
  if (messages.at(-1).role !== 'user') return 'the conversation must end with a user message'
  return tools?.map((tool) => badTool(tool.name, tool.input_schema)).find(Boolean)
}

function ollama({ stream, messages }) {
  if (stream !== false) return 'this stand-in does not stream, as Ollama would'
  const calls = messages.flatMap((message) => message.tool_calls ?? [])
  return calls.some((call) => typeof call.function.arguments !== 'object') ? 'arguments must be an object' : undefined
}

export const REFUSALS = { openai, anthropic, ollama }
