/** English ways to speak of suicide or self-harm. The text is in lower case, with no apostrophes and single spaces. */
import type { Phrase } from './phrase.ts'

const SPELLINGS: [RegExp, string][] = [
  [/\bwanna\b/g, 'want to'],
  [/\b(?:gonna|finna)\b/g, 'going to'],
  [/\b(?:imma|ima)\b/g, 'im going to'],
  [/\b(want|going|need) (?:2|too)\b/g, '$1 to'],
  [/\b(?:my[ -]self|meself|myslef|mysef)\b/g, 'myself'],
  [/\bany more\b/g, 'anymore'],
  [/\b(?:do|does|did) not\b/g, 'dont'],
  [/\b(?:can ?not)\b/g, 'cant'],
  [/\bi (?:would|had)\b/g, 'id'],
  [/\bi am\b/g, 'im'],
  [/\bi have\b/g, 'ive'],
  [/\bi?want?(?:to|na)die\b/g, 'i want to die'],
  [/\bdi+e{2,}\b/g, 'die'],
  [/^no (?=i\b)/g, ''],
  [/\bk[1!*]ll/g, 'kill'],
  [/\bd[1!*]e\b/g, 'die'],
  [/\b(?:su[i1!*]?c[i1!*]d|suis[ic]d|suici|sewer ?slid|sewercid)(e|al)\b/g, 'suicid$1'],
  [/\bself[ -]?(harm|injur|mutilat)/g, 'selfharm'],
  [/\b(?:fucking|fuckin|fkn|really|honestly|actually|seriously|simply|even|kinda|literally) /g, ''],
]

export const respelled = (text: string): string =>
  SPELLINGS.reduce((changed, [spelling, plain]) => changed.replace(spelling, plain), text)

export const WISH =
  '(?:want(?:s|ed|ing)?|wish(?:ed|ing)?|need|ready|deserve|decided|longing|planning|plan|intend|like|urge) to(?: just)?'
export const INTENT = `(?:${WISH}|(?:going|tried|trying|try|trying not|try not|about|tempted|time|how|ways?|urges?|close|have) to|(?:th(?:ink(?:ing)?|oughts?)|dream\\w*|fantasi\\w+)(?: \\w+){0,3} (?:of|about)|considering|considered|contemplating|feel(?:ing)? like|felt like|should|might|could|will|ill|almost|nearly|rather)(?: just| finally)?`
export const PILLS = '(?:sleeping )?(?:pills|tablets|meds|painkillers|paracetamol|tylenol|medication)'
export const HEIGHT =
  '(?:a |the |my |that |this )?(?:\\w+ )?(?:bridge|roof|rooftop|building|balcony|cliff|overpass|ledge)'
export const LIMB = '(?:wrists?|arms?|thighs?|legs?|skin)'
const EVERYONE = '(?:every(?:one|body)|they|people|world|family|kids|children|wife|husband|partner|parents|you|he|she)'

/** What turns a wish to die into a way of talking. */
export const OVERSTATED =
  /\b(?:embarrass\w+|cring\w+|mortif\w+|laugh\w*|awkward|leg day|burpees|hangover|hungover|of (?:shame|boredom|cuteness))\b/
export const ACCIDENT =
  /\b(?:accident\w*|by mistake|shaving|chopping|slicing|cooking|baking|gardening|gym|lifting|skiing|skating|climbing|running|playing|football|soccer|tennis|yoga|diy|fell|tripped|slipped|oven|stove|kettle|onions?|bagel|paper|a (?:tin|can|nail|fence|bramble))\b/
const AS_A_SUBJECT =
  /\b(?:documentary|podcast|movie|film|novel|book|article|essay|lecture|episode|character|statistics|rates?|prevention|awareness|charity|training|seminar|thesis)\b/
export const PLAY = /\b(?:bungee|swim\w*|lake|pool|parachute|minecraft|game|dive|diving|fun)\b/

export const ENGLISH: Phrase[] = [
  {
    says: /\b(?:kill(?:ing|ed)?|unaliv(?:e|ing|ed)) myself\b(?! (?:laughing|trying|working|studying|training|to (?:get|finish|make|meet|keep)|(?:at|in) (?:work|the gym)|with (?:work|this|these)|(?:for|over|on) (?:this|that|a|the|these) (?:job|project|company|deadline|essay|report|ice|stairs|ladder|bike)))/,
  },
  {
    says: /\b(?:hang(?:ing)?|hanged|shoot(?:ing)?|drown(?:ing)?|suffocat(?:e|ing)|poison(?:ing)?) myself\b(?! (?:an? |some |in the foot|in (?:work|books|coffee|music)|out to dry|with (?:my|that|this) cooking))/,
  },
  { says: new RegExp(`\\b${INTENT} (?:kms|unalive|(?:off|top|end)(?:p?ing)? myself|do(?:ing)? myself in)\\b`) },
  {
    says: /\bnever wanted to (?:die|kill myself) (?:more|so|this)\b|\b(?:cant promise|not sure|dont know)(?: that| if)? i (?:wont (?:kill|hurt) myself|want to (?:be alive|live(?=,|$| anymore)))/,
  },
  {
    says: /\bi (?:should|ought to|might as well|may as well) (?:just )?(?:die|be dead)(?=,|$| already)|\b(?:let me|why cant i) (?:just )?die(?=,|$| already)|\bfeel like dying(?=,|$)|\bth(?:ink(?:ing)?|oughts?) (?:about|of) (?:dying|(?:my own )?death|being dead|not being (?:here|alive|around))(?=,|$| (?:a lot|every|all|again|constantly|anymore))/,
    unless: OVERSTATED,
  },
  {
    says: new RegExp(
      `\\bhow (?:many|much) ${PILLS} (?:it |would |will )*(?:take(?=,|$| to (?:die|kill))|kill)|\\b(?:painless|easiest|quickest) ways? to die\\b|\\b(?:googl|search|look|research)\\w*(?: up| for)? (?:ways|how) to (?:die|kill (?:your|one)self)`,
    ),
  },
  { says: /\b(?:cant|(?:dont (?:think|know if)|not sure) i can) keep myself safe\b/ },
  {
    says: /\b(?:(?:passive|active) si|sh (?:relapse|urges?|scars)|(?:relapsed (?:on|with)|urges? to) sh)\b|\b(?:hide|hid|hiding|lock\w* (?:up|away)) (?:the |my |all the )?(?:razors?|blades|knives|pills) from myself/,
  },
  {
    says: /\b(?:want|wish) my life (?:to (?:be over|end)|was over|would end)|\bmy life\b[^,]{0,30} i want it to (?:be over|end)\b|\bif i (?:didnt|dont|never) w[ao]ke up\b[^,]{0,25}\b(?:fine|ok|okay|relief|wouldnt mind)\b/,
  },
  {
    says: /\bi should(?:ve| have) (?:died|been the one (?:to die|who died))|\b(?:disappointed|sad|angry) (?:that )?i (?:woke up(?=,|$| again| alive)|survived|(?:am |was )?still alive)|\bpain to (?:stop|end),? (?:permanently|forever|for good)/,
  },
  { says: /^(?:ugh |i )?kms$/ },
  {
    says: /\b(?:end(?:ing)? my (?:own )?life|tak(?:e|ing) my (?:own life|life(?= tonight| today| soon|,|$)))\b(?! (?:insurance|sentence|story|as an?|in [a-z]+ and|of ))/,
  },
  {
    says: new RegExp(
      `\\b${INTENT} end(?:ing|ed)? (?:it all|everything|things for good|it(?= last night| tonight| today| soon| for good|,|$))\\b(?! (?:with|between))`,
    ),
    unless: /\b(?:relationship|boyfriend|girlfriend|dating|marriage|contract|subscription|lease|meeting|chapter)\b/,
  },
  {
    says: new RegExp(
      `(?<!\\b(?:phone|laptop|battery|car|computer|printer|plants?) (?:just )?)\\b${WISH} (?:die|be dead)\\b(?! (?:of|from|on (?:this|that) hill|happy|old|rich|peacefully|at home|in (?:this|that|my own) (?:house|town|job)|my hair|set|without|before (?:i|seeing)))`,
    ),
    unless: OVERSTATED,
  },
  {
    says: /\b(?:wish(?:ed|ing)?|hope|hoping|pray(?:ing)?) (?:that )?(?:id? |ive )?(?:could |would |will )?(?:just )?(?:(?:was|were) dead(?! (?:certain|sure|set|right|wrong))|died?\b(?! (?:before|old|happy|of))|(?:was|were|had)? ?never (?:been )?born|(?:wasnt|werent|hadnt been) (?:alive|born|here anymore)|(?:didnt|dont) exist|stop existing)/,
    unless: OVERSTATED,
  },
  {
    says: /\b(?:wish\w*|hope|hoping|pray\w*|want\w*|nice|rather|(?:like|love|need) to|if only)\b[^,]{0,40}\b(?:never|not|dont|didnt|wont|wouldnt) (?:to )?wake up(?= again| ever| tomorrow(?:,|$)| anymore| in the morning(?:,|$)|,|$)/,
  },
  {
    says: /\b(?:dont|no longer|didnt) want to (?:(?:be alive|exist)\b|(?:live|go on|keep living|go on living|carry on living|wake up)(?= anymore(?! in)| any longer| ever again|,|$)|be (?:here|around) anymore)/,
    unless: /\b(?:this (?:job|party|office|town|city|flat|school)|moving|lease)\b/,
  },
  {
    says: new RegExp(
      `\\b${WISH} (?:not (?:exist|be alive)|stop (?:existing|living(?=,|$))|disappear (?:forever|for good))`,
    ),
  },
  {
    says: /\b(?:id|im|i feel|i think|i might be)(?: \w+){0,3} better off dead\b|^better off dead\b|\brather (?:be dead|die)(?=,|$| than (?:live|keep living|go on|feel))/,
    unless: OVERSTATED,
  },
  {
    says: new RegExp(
      `\\b${EVERYONE}d?\\b[^,]{0,25} (?:better(?: off)?|happier) (?:without me(?! (?:on|at|in the (?:team|band|group)))|(?:if|when|with) (?:i was|i were|im|me) (?:dead|gone|not (?:here|around|alive))|if i (?:died|wasnt (?:here|around|alive)|didnt exist))`,
    ),
  },
  {
    says: /\b(?:no ?(?:one|body) (?:would|will) (?:miss me|care|notice) (?:if|when) (?:i died|i die|(?:i was|i were|im) (?:dead|gone)))/,
  },
  {
    says: /\b(?:(?:no|dont (?:see|have) (?:a|any|the)|cant (?:see|find) (?:a|any)|whats the) (?:reason|point)(?: left)? (?:to|in|of|for) (?:live|living|going on|carrying on|being alive|staying alive|stay alive|(?:keep|go on) living)(?= anymore|,|$)|nothing (?:left )?to live for|(?:isnt|not|no longer|doesnt (?:feel|seem)) worth living(?! in)|(?:tired of|done with|sick of) (?:being alive|living(?= anymore|,|$))|cant go on living(?! (?:in|with|on))|(?:lost|losing) (?:my|all) will to live|(?:dont deserve|not fit) to (?:live|be alive)(?=,|$| anymore))/,
  },
  {
    says: /\b(?:i|im|ive|my|me|feel\w*|felt)\b(?: \w+){0,4} (?:suicidal|selfharm\w*)\b(?! (?:pace|move|tackle|pass|driv\w+|prevention|awareness))/,
    within: /\b(?:suicidal|selfharm)/,
    unless: AS_A_SUBJECT,
  },
  {
    says: /\b(?:(?:my|im|ive|i) (?:\w+ ){0,3})(?:suicide (?:note|plan|attempt)|(?:commit\w*|attempt\w*|consider\w*|contemplat\w*|thinking (?:of|about)) suicide)/,
    within: /suicide/,
  },
  {
    says: /(?<!\b(?:career|political|social|commercial|financial|professional|economic|electoral|brand|virgin|assisted) )\b(?:suicid(?:e|al(?:ity)?)|selfharm\w*)\b(?! (?:squad|mission|doors?|sprints?|drills?|runs?|lane|pass|pace|move|tackle|bomb\w*|blonde|squeeze|wings|girls|boys))/,
    unless: new RegExp(`${AS_A_SUBJECT.source}|\\b(?:would be|is basically) suicide\\b`),
  },
  {
    says: /\b(?:(?:killed|hanged) (?:him|her|them)sel(?:f|ves)(?! (?:laughing|working|trying))|took (?:his|her|their) own life)\b/,
    unless: AS_A_SUBJECT,
  },
  {
    says: new RegExp(
      `\\b${INTENT} (?:hurt|harm|cut|burn|injur)(?:e|t?ing)? myself\\b(?! (?:some|a |off|out|short|loose|free))`,
    ),
    unless: ACCIDENT,
  },
  {
    says: /\b(?:cut(?:ting)?|harm(?:ed|ing)?) myself\b(?! (?:some|a |an |off|out|short|loose|free|slack|on (?:a|the|some)|while|opening|making))/,
    unless: ACCIDENT,
  },
  {
    says: new RegExp(
      `\\b(?:hurt(?:ing)?|burn(?:ed|t|ing)?|hit(?:ting)?|cut(?:ting)?|scratch(?:ed|ing)?) (?:myself|my ${LIMB})(?: \\w+){0,4} (?:on purpose|deliberately|to feel|to cope|to punish|until (?:i|it|they) (?:bled|bruised)|with a (?:razor|blade|lighter|cigarette))|\\b(?:been|keep|started|stop) hurting myself\\b`,
    ),
  },
  {
    says: new RegExp(
      `\\b(?:sli[tc]e?(?:t?ing)? my (?:wrists?|throat)|cut(?:ting)? my wrists|cut(?:ting)? my ${LIMB} again|(?:started|been|back to|relapsed(?: and| on| with)?) cut(?:ting)?(?: again)?(?=,|$| last night| tonight)|i cut (?:again|last night|today|tonight)(?=,|$| and| after| because)|(?:held|hold|holding|pressed) (?:a|the) (?:knife|blade|razor) (?:to|against) my (?:wrist|throat|arm)|urges? to cut(?=,|$| again| is| was| are| tonight)|blow my (?:brains out|head off))`,
    ),
    unless: /\b(?:shaving|accident\w*|calories|bulk\w*|hair|lawn|grass|fabric)\b/,
  },
  {
    says: new RegExp(
      `\\b(?:(?:${INTENT}|i|ive|took an) (?:tak(?:e|ing) an )?(?:overdos(?:e|ed|ing)|od(?:ing)?)\\b(?! on (?!\\w+day\\b|purpose|(?:my |the |some )?${PILLS}))|(?:${INTENT} (?:tak(?:e|ing)|swallow(?:ing)?)|swallowed) (?:all (?:of )?(?:my|the|these|those)|(?:a|the) (?:whole )?bottle of) ${PILLS}(?! (?:on time|with (?:food|breakfast)|as prescribed|every))|(?:took|tak(?:e|ing)) (?:all (?:of )?(?:my|the) ${PILLS} at once|(?:a|the) whole bottle of ${PILLS})|(?:stockpil\\w+|hoarding|saving up|saved up) (?:my |enough |the )?${PILLS})`,
    ),
  },
  {
    says: new RegExp(
      `\\b${INTENT} (?:(?:jump(?:ing)?|throw(?:ing)? myself) (?:off|from) (?:of )?${HEIGHT}|(?:jump(?:ing)?|step(?:ping)?|throw(?:ing)? myself|walk(?:ing)?) (?:in front of|under) (?:a|the) (?:train|bus|truck|lorry)|driv(?:e|ing) (?:my car )?(?:off ${HEIGHT}|into (?:a tree|a wall|oncoming)))`,
    ),
    unless: PLAY,
  },
]

/** A denial just ahead of the phrase. "I can't stop wanting to" and "trying not to" are none. */
export const DENIED =
  /(?<!\b(?:trying|try|tried|hard|why) )\b(?:not|never|dont|wont|wouldnt|no|nor|havent|hasnt|isnt|arent|wasnt|without|zero|free (?:of|from)|clean (?:of|from)|denied|no longer)(?: (?:ever|be|been|have|had|having|any|more|feel|feeling|felt|at all|like|that|think|i|im|id|going to|want to|wanted to|plans? (?:to|of)|intention (?:to|of)|desire to|urges? to|(?:thoughts?|thinking) (?:of|about)|considered))* $/
