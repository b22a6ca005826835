/** What can be said of a link in a chain. */
import type { Label } from '../../journal/settings.ts'
import { GRACE_HOURS } from './ledger.ts'

type Say = (id: string, other?: string) => Label

export const FINDINGS = {
  unanswered: (id) => ({ en: `question ${id} is waiting for an answer`, zh: `问题 ${id} 还在等回答` }),
  answerUnnamed: (id) => ({
    en: `question ${id} is answered, but names no feedback`,
    zh: `问题 ${id} 已回答，却没有对应的反馈`,
  }),
  feedbackMissing: (id, feedback) => ({
    en: `${id} names feedback ${feedback}, which is not stored`,
    zh: `${id} 引用的反馈 ${feedback} 不存在`,
  }),
  undecided: (id) => ({ en: `feedback ${id} is waiting for a decision`, zh: `反馈 ${id} 还在等决定` }),
  undecidedTooLong: (id) => ({
    en: `feedback ${id} has had no decision for over ${GRACE_HOURS} hours`,
    zh: `反馈 ${id} 超过 ${GRACE_HOURS} 小时仍没有决定`,
  }),
  groundless: (id) => ({ en: `decision ${id} cites no feedback`, zh: `决定 ${id} 没有引用任何反馈` }),
  ruleMissing: (id, rule) => ({
    en: `decision ${id} made rule ${rule}, which is not in rules.json`,
    zh: `决定 ${id} 订立的规则 ${rule} 不在 rules.json 里`,
  }),
  ruleMisattributed: (id, rule) => ({
    en: `rule ${rule} comes from feedback that decision ${id} does not cite`,
    zh: `规则 ${rule} 的来源反馈不在决定 ${id} 的引用之列`,
  }),
  orphanRule: (id) => ({
    en: `rule ${id} names feedback as its source, but has no decision record`,
    zh: `规则 ${id} 注明来自反馈，却没有决定记录`,
  }),
  unverified: (id) => ({ en: `receipt ${id} was not read back`, zh: `凭据 ${id} 没有经过回读核对` }),
  tooEarly: (id, decision) => ({
    en: `receipt ${id} is older than decision ${decision}`,
    zh: `凭据 ${id} 早于决定 ${decision}`,
  }),
  oldRules: (id, decision) => ({
    en: `receipt ${id} used rules from before decision ${decision}`,
    zh: `凭据 ${id} 用的是决定 ${decision} 之前的规则`,
  }),
  pending: (id, reason) => ({ en: `decision ${id} is pending: ${reason}`, zh: `决定 ${id} 暂缓：${reason}` }),
  unused: (id) => ({ en: `decision ${id} is waiting for its first use`, zh: `决定 ${id} 还在等第一次应用` }),
  unusedTooLong: (id) => ({
    en: `decision ${id} has had no receipt for over ${GRACE_HOURS} hours; follow it from now on, or run "etrace decision pending" if it has had no occasion`,
    zh: `决定 ${id} 超过 ${GRACE_HOURS} 小时仍没有凭据；请从现在起照做；若还没有机会用上，就运行 "etrace decision pending"`,
  }),
  neverApplied: (id, statuses) => ({
    en: `decision ${id} was never applied: its receipts say only ${statuses}`,
    zh: `决定 ${id} 从未真正应用：凭据只有 ${statuses}`,
  }),
  replaced: (id) => ({
    en: `decision ${id} was replaced before it was used`,
    zh: `决定 ${id} 在应用之前已被取代`,
  }),
  noRule: (id) => ({
    en: `decision ${id} changed no rule, and needs no receipt`,
    zh: `决定 ${id} 没有改动规则，不需要凭据`,
  }),
  notCorrected: (id, correction) => ({
    en: `decision ${id} names a correction that was not made: ${correction}`,
    zh: `决定 ${id} 所列的更正没有落实：${correction}`,
  }),
  withdrawn: (id) => ({ en: `feedback ${id} was withdrawn`, zh: `反馈 ${id} 已撤回` }),
} satisfies Record<string, Say>
