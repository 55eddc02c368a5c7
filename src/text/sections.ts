/** Tells a call's prepared remarks from its question period, and there the analysts from management. */

import type { Section } from './model.ts';
import { ANALYST, MANAGER, nameIn, OPERATOR } from './speakers.ts';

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
  speech: string;
}

const PERIOD = /perguntas? (?:e|&) respostas?|\bQ ?& ?A\b|questions?.and.answers?|(?:sess|seç)ão de perguntas/i;
const OPENS = /inici|começ|abr[aeii]|abert|pass[aeo]|vamos|agora|disposição|begin|start|open/i;
const LATER =
  /seguida|mais tarde|após|depois|quando|ao final|no final|ao término|sequência|posterior|respondidas|durante|antes|a qualquer momento|later|after|follow|during/i;
/** How a host gives the floor to whoever asks next. */
const CALLS_ON =
  /(?<!minha |sua |tua |my |your )(?:primeira|próxima|última|seguinte) (?:pergunta|questão)(?:,? \p{L}+){0,3},? (?:vem|vêm|virá|vinda|(?:é|será|vai ser)(?: feita)? (?:d[aeo]|pel[ao]))\b|(?:first|next|last) question (?:comes|is|will come) from/iu;
const MENTIONS_NEXT =
  /(?:primeir|próxim|últim)[ao] (?:pergunta|questão|participante|analista)|(?:outra|mais uma|uma) pergunta (?:\p{L}+ )?d[aeo]|next question/iu;
const ASKS =
  /(?:queria|gostaria de) (?:\p{L}+ )?(?:saber|entender|perguntar|ouvir)|minhas? (?:\p{L}+ )?(?:pergunta|dúvida)|(?:tenho|fazer|são) (?:duas|uma|três) pergunta|vocês (?:pud|pod)\p{L}+ (?:\p{L}+ )?(?:falar|comentar|dar|explicar)|pela oportunidade|my question/iu;

/** The opening of a call announces the question period in the same words that later open it. */
const OPENING_SHARE = 0.1;
/** A speaker who announces the questions this many sentences before the next one speaks is closing the remarks. */
const CLOSING_SENTENCES = 6;

function questionPeriodStart(utterances: Utterance[]): number {
  const start = utterances.findIndex(({ text }, i) => {
    if (CALLS_ON.test(text)) return true;
    if (i < utterances.length * OPENING_SHARE || !PERIOD.test(text)) return false;
    return text.length < 45 || (OPENS.test(text) && (!LATER.test(text) || /agora|neste momento|now/i.test(text)));
  });
  if (start < 0) return utterances.length;
  const opensTurn = utterances.slice(Math.max(0, start - 3), start + 1).findLastIndex((u) => u.namesSpeaker);
  if (opensTurn >= 0) return Math.max(0, start - 3) + opensTurn;
  const nextTurn = utterances.slice(start, start + CLOSING_SENTENCES).findIndex((u) => u.namesSpeaker);
  const isRemark = utterances[start].text.length >= 45 && !CALLS_ON.test(utterances[start].text);
  return isRemark && nextTurn > 0 ? start + nextTurn : start;
}

function turnsOf(utterances: Utterance[]): Turn[] {
  const turns: Turn[] = [];
  utterances.forEach(({ text, namesSpeaker }, start) => {
    if (namesSpeaker) turns.push({ start, label: text, name: nameIn(text), speech: '' });
    else if (turns.length > 0) turns[turns.length - 1].speech += ` ${text}`;
  });
  return turns;
}

/** Transcripts shorten names as they go: `Ana Prado`, then `Prado` or `Ana`. */
function mayBeSame(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short.length > 0 && short.every((word) => long.includes(word));
}

/** The turns of the question period in which an analyst speaks. */
function analystTurns(turns: Turn[], periodStart: number): Set<Turn> {
  const asking = new Set<Turn>();
  const managers = new Set<string>();
  const managersWords = new Set<string>();
  let analyst: string[] = [];

  const asks = (turn: Turn, previous: Turn | undefined): boolean => {
    if (turn.start < periodStart || OPERATOR.test(turn.label.replace('[', ''))) return false;
    if (ANALYST.test(turn.label)) return true;
    if (MANAGER.test(turn.label)) return false;
    const afterAnalyst = previous !== undefined && asking.has(previous);
    const known = managers.has(turn.name.join(' '));
    if (mayBeSame(turn.name, analyst) && !(known && afterAnalyst)) return true;
    if (known && turn.name.length > 1) return false;
    const handover = previous?.speech.slice(-400) ?? '';
    const byOperator = previous !== undefined && OPERATOR.test(previous.label.replace('[', ''));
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

/** The section of each sentence. Where no analyst can be told apart, the whole question period is `questions`. */
export function findSections(utterances: Utterance[]): Section[] {
  const periodStart = questionPeriodStart(utterances);
  const turns = turnsOf(utterances);
  const asking = analystTurns(turns, periodStart);
  const sections = new Array<Section>(utterances.length).fill(asking.size > 0 ? 'answers' : 'questions');
  turns.forEach((turn, i) => {
    if (asking.has(turn)) sections.fill('questions', turn.start, turns[i + 1]?.start);
  });
  return sections.fill('remarks', 0, periodStart);
}
