// Describes a commander program as JSON Schema: each command is an object, and its flags are the fields.

/** A parser is a function, so its range can only be found by trying it. */
const SAMPLES = ['0', '1', '50', '1000', '65535', '3600000', '9999999999', '0.5', '11x21', 'a,b'];
const FREE_TEXTS = ['', ' ', 'node "my bot.js" | tee é\n', 'x'.repeat(5000)];

export function describeCommand(command) {
  const [properties, required] = [{}, []];
  command.registeredArguments.forEach((argument, index) => {
    properties[`argument ${index + 1}`] = valuesOf(argument);
    if (argument.variadic) properties['more arguments'] = valuesOf(argument);
    if (argument.required) required.push(`argument ${index + 1}`);
  });
  for (const option of command.options) {
    const schema = option.required || option.optional ? valuesOf(option) : { type: 'switch' };
    for (const name of [option.long, option.short, option.envVar].filter(Boolean))
      properties[name] = { ...schema, default: option.defaultValue };
    if (option.mandatory) required.push(option.long);
  }
  for (const each of command.commands) properties[each.name()] = describeCommand(each);
  return { type: 'object', properties, required };
}

function valuesOf({ argChoices, parseArg }) {
  if (argChoices) return { enum: argChoices };
  if (!parseArg) return { type: 'string' };
  const isAccepted = (sample) => {
    try {
      return parseArg(sample) !== undefined;
    } catch {
      return false;
    }
  };
  // A parser that only collects a repeated flag takes any text, as a flag without a parser does.
  if ([...SAMPLES, ...FREE_TEXTS].every(isAccepted)) return { type: 'string' };
  return { enum: SAMPLES.filter(isAccepted) };
}
