/** A server whose context is too small drops part of the prompt and answers anyway. Only its token count shows it. */
import { type Conversation, type Opening, UnusableReply } from './model.ts'

/** Our prompts take about four bytes a token. No tokenizer gets twice that from them. */
const USUAL_BYTES_A_TOKEN = 4
const MOST_BYTES_A_TOKEN = 8
/** A shorter prompt fits every context, and its count is mostly the server's own framing. */
const SHORT_BYTES = 4000

/** A run of one character is one token or few, however long. */
const weigh = (text: string) => Buffer.byteLength(text.replace(/(.)\1{2,}/gsu, '$1$1'))

/** Contexts are powers of two, so a count that stops at one needs less of a shortfall to be believed. */
const fillsAContext = (tokens: number) => Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 4

function refuseIfCut(bytes: number, tokens: number): void {
  const mostBytes = fillsAContext(tokens) ? USUAL_BYTES_A_TOKEN * 1.1 : MOST_BYTES_A_TOKEN
  if (tokens === 0 || bytes < SHORT_BYTES || bytes <= tokens * mostBytes) return
  throw new UnusableReply(
    `read only ${tokens} tokens of a prompt of about ${Math.round(bytes / USUAL_BYTES_A_TOKEN)}, so it cut the rest; ` +
      'give the model a larger context, or choose another',
  )
}

/** The same conversation, but a reply to a cut prompt is an error. What the model said is not counted: servers drop some. */
export function withWholePrompt(conversation: Conversation, { system = '', message, tools }: Opening): Conversation {
  let bytes = weigh(system + message + JSON.stringify(tools))
  return {
    async next(signal) {
      const reply = await conversation.next(signal)
      refuseIfCut(bytes, reply.usage.input)
      return reply
    },
    answer(answers) {
      for (const { text } of answers) bytes += weigh(text)
      conversation.answer(answers)
    },
    say: conversation.say,
  }
}
