/** There is no way down again, so all five keys must be held at once. */
export const FIVE_KEYS = ['#EKKKKKL#W#', '#EDDDDDX#W#'];
export const WIN = 'ddddddudddddd';
