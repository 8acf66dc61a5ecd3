import { expect, test } from 'vitest';
import { MastermindController } from '../../../../shared/games/race/controller.ts';
import { MastermindModel } from '../../../../shared/games/race/model.ts';

const readSecret = (model) => [0, 1, 2, 3].map((index) => model.getColorAt(index)).join('');

test('the model returns each peg of its secret as a letter', () => {
  expect(readSecret(new MastermindModel('Red g B purple'))).toBe('rgbp');
});

test('a model without a secret draws one', () => {
  const secrets = Array.from({ length: 20 }, () => readSecret(new MastermindModel()));
  expect(new Set(secrets).size).toBeGreaterThan(1);
});

test.each([-1, 4, 0.5])('there is no peg at index %d', (index) => {
  expect(() => new MastermindModel().getColorAt(index)).toThrow('from 0 to 3');
});

test('the controller scores a guess however it is spelt', () => {
  const controller = new MastermindController(new MastermindModel('yyoo'));
  expect(controller.getRightColorRightPlace('O Y O R')).toBe(2);
  expect(controller.getRightColorWrongPlace('oyor')).toBe(1);
  expect(controller.isCorrect('oyor')).toBe(false);
  expect(controller.isCorrect('yellow, yellow, orange, orange')).toBe(true);
});

test('a malformed secret or guess is refused with the reason', () => {
  expect(() => new MastermindModel('rgb')).toThrow('4 pegs');
  expect(() => new MastermindController(new MastermindModel()).isCorrect('pink')).toThrow('"pink"');
});

test('the secret cannot be read by printing the model or the controller', () => {
  const model = new MastermindModel();
  expect(JSON.stringify([model, new MastermindController(model)])).toBe('[{},{}]');
});
