/** Tells a call's prepared remarks from its question period, and there the analysts from management. */

import type { Section } from './model.ts';
import { ANALYST, MANAGER, namingWords, OPERATOR, readLabel } from './speakers.ts';

/** A sentence of a transcript. */
export interface Utterance {
  text: string;
  namesSpeaker: boolean;
}

interface Turn {
  /** The place of its label among the sentences. */
  start: number;
  label: string;
  name: string[];
  affiliation: string[];
  speech: string;
}

const PERIOD = /perguntas? (?:e|&) respos?tas?|\bQ ?& ?A\b|questions?.and.answers?|(?:sess|seç)ão de perguntas/i;
const OPENS_NOW =
  /(?:inici|começ|abr|abert|pass|vamos|begin|start|open).{0,30}(?:agora|neste momento|now)|(?:agora|neste momento|now).{0,30}(?:in[ií]ci|começ|abr|pass|vamos|begin|start|open)|^(?:iniciaremos|iniciamos|vamos)/i;
const LATER =
  /palavra|seguida|mais tarde|após|depois|ao final|no final|ao término|sequência|posterior|respondidas|later|after|follow/i;
/** How a host gives the floor to whoever asks next. */
const CALLS_ON =
  /(?<!minha |sua |tua |my |your )(?:primeira|próxima|última|seguinte) (?:pergunta|questão)(?:,? \p{L}+){0,3},? (?:vem|vêm|virá|vinda|é|será|vai ser)(?: feita)? (?:d[aeo]|pel[ao]) (?:\p{Lu}|sr|senhor|analista|linha|investidor)|(?:[Ff]irst|next|last) question (?:comes|is|will come) from/u;
const MENTIONS_NEXT =
  /(?:primeir|próxim|últim)[ao] (?:pergunta|questão|participante|analista)|(?:outra|mais uma|uma) pergunta (?:\p{L}+ )?d[aeo]|next question/iu;
const ASKS =
  /(?:queria|gostaria de) (?:\p{L}+ )?(?:saber|entender|perguntar|ouvir)|minhas? (?:\p{L}+ )?(?:pergunta|dúvida)|(?:tenho|fazer|são),? (?:na verdade,? )?(?:duas|uma|três) pergunta|vocês (?:pud|pod)\p{L}+ (?:\p{L}+ )?(?:falar|comentar|dar|explicar)|my question/iu;

const THANKS_FOR_ASKING = /^.{0,100}(?:obrigad[oa]|agradeço).{0,20} (?:pel)?as? (?:suas? )?pergunta/i;

/** The opening of a call announces the question period in the same words that later open it. */
const OPENING_SHARE = 0.1;
const OPENING_SENTENCES = 10;
/** A heading is no longer, in characters. */
const HEADING_LENGTH = 45;
/** An analyst has come to the question within this many characters. */
const PREAMBLE_LENGTH = 500;
/** A host who opens the period has spoken at most this many sentences before doing so. */
const HOST_SENTENCES = 3;

function opensPeriod(text: string): boolean {
  if (!PERIOD.test(text)) return false;
  return (text.length < HEADING_LENGTH && !text.endsWith('.')) || (OPENS_NOW.test(text) && !LATER.test(text));
}

/** The period starts at its heading or announcement or, where the transcript cut those, at the first question. */
function questionPeriodStart(utterances: Utterance[], turns: Turn[]): number {
  const announced = utterances.findIndex(
    ({ text }, i) => CALLS_ON.test(text) || (i >= utterances.length * OPENING_SHARE && opensPeriod(text)),
  );
  const asked = turns.find(
    ({ label, speech }, i) =>
      i > 0 &&
      !OPERATOR.test(label) &&
      !MANAGER.test(label) &&
      (ANALYST.test(label) || ASKS.test(speech.slice(0, PREAMBLE_LENGTH))),
  );
  const start = Math.min(announced < 0 ? utterances.length : announced, asked?.start ?? utterances.length);
  const turn = turns.findLast((candidate) => candidate.start <= start);
  const isHeading =
    start === announced && utterances[start].text.length < HEADING_LENGTH && PERIOD.test(utterances[start].text);
  if (turn === undefined || start === utterances.length || isHeading) return start;
  return OPERATOR.test(turn.label) || start - turn.start <= HOST_SENTENCES ? turn.start : start;
}

function turnsOf(utterances: Utterance[]): Turn[] {
  const turns: Turn[] = [];
  utterances.forEach(({ text, namesSpeaker }, start) => {
    if (namesSpeaker) turns.push({ start, label: text, ...readLabel(text), speech: '' });
    else if (turns.length > 0) turns[turns.length - 1].speech += ` ${text}`;
  });
  return turns;
}

/** Transcripts shorten names as they go: `Ana Prado`, then `Prado` or `Ana`. */
function mayBeSame(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short.length > 0 && short.every((word) => long.includes(word));
}

/**
 * The turns of the question period in which an analyst speaks.
 * @param ownNames the words of the call's opening, which names the company and its managers
 */
function analystTurns(turns: Turn[], periodStart: number, ownNames: Set<string>): Set<Turn> {
  const asking = new Set<Turn>();
  const managers = new Set<string>();
  const managersWords = new Set<string>();
  let analyst: string[] = [];

  const asks = (turn: Turn, previous: Turn | undefined): boolean => {
    if (turn.start < periodStart || OPERATOR.test(turn.label)) return false;
    if (ANALYST.test(turn.label)) return true;
    if (MANAGER.test(turn.label)) return false;
    const afterAnalyst = previous !== undefined && asking.has(previous);
    const known = managers.has(turn.name.join(' '));
    if (!known && turn.affiliation.some((word) => !ownNames.has(word))) return true;
    if (!known && ASKS.test(turn.speech.slice(0, PREAMBLE_LENGTH)) && !THANKS_FOR_ASKING.test(turn.speech)) return true;
    if (known ? turn.name.join() === analyst.join() && !afterAnalyst : mayBeSame(turn.name, analyst)) return true;
    if (known && turn.name.length > 1) return false;
    const handover = previous?.speech.slice(-400) ?? '';
    const byOperator = previous !== undefined && OPERATOR.test(previous.label);
    const calledOn = !afterAnalyst && (CALLS_ON.test(handover) || MENTIONS_NEXT.test(handover));
    const soundsLikeOne = ASKS.test(turn.speech) || (turn.speech.length < 1500 && /\?.{0,40}$/.test(turn.speech));
    if (known || turn.name.every((word) => managersWords.has(word))) return calledOn && ASKS.test(turn.speech);
    if (calledOn) return byOperator || soundsLikeOne || turn.speech.length < 1500;
    return !afterAnalyst && soundsLikeOne;
  };

  turns.forEach((turn, i) => {
    if (asks(turn, turns[i - 1])) {
      asking.add(turn);
      if (!mayBeSame(turn.name, analyst) || turn.name.length > analyst.length) analyst = turn.name;
    } else if (turn.start < periodStart || turn.speech.length > 300) {
      // A few words of thanks may come from an analyst whose name was misspelled.
      managers.add(turn.name.join(' '));
      for (const word of turn.name) managersWords.add(word);
    }
  });
  return asking;
}

/** The section of each sentence. Where speakers can't be told apart, the whole question period is `questions`. */
export function findSections(utterances: Utterance[]): Section[] {
  const turns = turnsOf(utterances);
  const periodStart = questionPeriodStart(utterances, turns);
  const opening = utterances
    .slice(0, Math.min(OPENING_SENTENCES, periodStart))
    .flatMap(({ text }) => namingWords(text));
  const asking = analystTurns(turns, periodStart, new Set(opening));
  const toldApart = asking.size > 0 || turns.filter((turn) => turn.start >= periodStart).length > 1;
  const sections = new Array<Section>(utterances.length).fill(toldApart ? 'answers' : 'questions');
  turns.forEach((turn, i) => {
    if (asking.has(turn)) sections.fill('questions', turn.start, turns[i + 1]?.start);
  });
  return sections.fill('remarks', 0, periodStart);
}
