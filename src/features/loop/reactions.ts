/** What the person said of a decision that was reported to them. */

const DECISION_ID = /(?<![a-z0-9])d(-\d{8}-\d+(?:-[b-df-hj-np-tv-z]{4})?)(?![a-z0-9])/gi

export const decisionsNamedIn = (text: string): string[] =>
  Array.from(text.matchAll(DECISION_ID), ([, rest]) => `D${rest}`)

/** Praise that is worded as a denial. */
const DOUBLE_NEGATIVE =
  /\b(?:no (?:problem|objection|complaint)s?|not (?:bad|wrong)|(?:don't|do not) (?:object|disagree|mind))\b|没有?(?:问题|意见|异议)|不错|没错|不反对/g
const OBJECTION =
  /(?:\bnot|n't|\bdont|\bcannot|\bnever) (?:\w+ )?(?:agree|approve|accept|ok|okay|right|correct|good|fine|like|want|what i)\b|\b(?:disagree|object|reject|wrong|undo|revert)\b|^\W*no\W*$|不[是太很大能完全怎么]{0,3}(?:同意|认可|赞同|赞成|接受|对|行|好|可以)|反对|错了|撤销|撤回/
const APPROVAL =
  /\b(?:agreed?|approved?|ok|okay|yes|good|fine|great|perfect|lgtm)\b|同意|认可|赞同|赞成|可以|好的|很好|👍/
const RESERVATION = /\b(?:but|however|though|although|except|unless|no|not|maybe)\b|n't|[?？]|不|但|可是|只是|别|吗/

export type Reaction = 'approved' | 'objected' | 'replied'

/** Only a plain yes is approval. Whatever is mixed or unclear is a reply. */
export function reactionIn(feedback: string): Reaction {
  const text = feedback
    .replace(DECISION_ID, ' ')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(DOUBLE_NEGATIVE, ' ok ')
  if (OBJECTION.test(text)) return 'objected'
  return APPROVAL.test(text) && !RESERVATION.test(text) ? 'approved' : 'replied'
}
