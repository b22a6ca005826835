/** Each time that a rule was set aside, for the audit and the report to name. */
import { oneLine } from '../../core/wording.ts'
import type { Language } from '../../journal/settings.ts'
import type { Receipt } from './receipts.ts'

export const overridesIn = (receipts: Receipt[]) =>
  receipts
    .filter(({ status }) => status === 'blocked')
    .map(({ id, rule_id, decision_ids, feedback_ids, target, reason, after }) => ({
      id,
      /** An agent's own receipt names decisions, not a rule. */
      rule: rule_id ?? (decision_ids.length > 0 ? decision_ids : feedback_ids).join(', '),
      target,
      reason: reason ?? (typeof after === 'string' ? after : ''),
    }))

export type Override = ReturnType<typeof overridesIn>[number]

export const describeOverride = ({ id, rule, target, reason }: Override, language: Language = 'en'): string =>
  oneLine(
    language === 'zh'
      ? `${target} 没有遵守 ${rule}（${id}）。AI 的理由：${reason}`
      : `${rule} was overridden in ${target} (${id}). The agent's reason: ${reason}`,
  )
