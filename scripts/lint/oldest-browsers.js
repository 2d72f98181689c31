// An ESLint rule that holds code to the browsers of package.json, by MDN's data. It asks the compiler
// what each name is, because eslint-plugin-compat goes by spelling and passes `AbortSignal.any`.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { api, javascript } = require('@mdn/browser-compat-data');
const BROWSERS = require('../../package.json').browserslist.map((each) => each.split(' '));

export const oldestBrowsers = {
  meta: { messages: { missing: '{{name}} is missing from {{browsers}}.' } },
  create(context) {
    const { program, getSymbolAtLocation, getTypeAtLocation } = context.sourceCode.parserServices;
    const isBuiltIn = (symbol) =>
      symbol?.declarations?.some((each) =>
        program.isSourceFileDefaultLibrary(each.getSourceFile()),
      );
    const check = (node, name, feature) => {
      const lacking = BROWSERS.filter(([id, version]) => !has(feature, id, version));
      const browsers = lacking.map((browser) => browser.join(' ')).join(', ');
      if (browsers) context.report({ node, messageId: 'missing', data: { name, browsers } });
    };
    return {
      MemberExpression({ object, property, computed }) {
        const symbol = computed ? undefined : getSymbolAtLocation(property);
        if (!isBuiltIn(symbol)) return;
        const owners = [
          object.name,
          getTypeAtLocation(object).getNonNullableType().symbol?.name,
          ...symbol.declarations.map(({ parent }) => parent.name?.text?.replace(/^Readonly/, '')),
        ];
        const owner = owners.find((each) => memberOf(each, property.name));
        if (owner) check(property, `${owner}.${property.name}`, memberOf(owner, property.name));
      },
      'CallExpression, NewExpression'({ callee }) {
        if (callee.type === 'Identifier' && isBuiltIn(getSymbolAtLocation(callee)))
          check(callee, callee.name, api.Window[callee.name] ?? featureOf(callee.name));
      },
    };
  },
};

function featureOf(name) {
  return api[name] ?? javascript.builtins[name] ?? javascript.builtins.Intl[name];
}

function memberOf(owner, name) {
  const feature = featureOf(owner);
  return feature?.[name] ?? feature?.[`${name}_static`];
}

function has(feature, browser, version) {
  if (!feature?.__compat) return true;
  return [feature.__compat.support[browser]].flat().some(({ version_added, flags, prefix }) => {
    const since = parseFloat(String(version_added).replace('≤', ''));
    return !flags && !prefix && since <= parseFloat(version);
  });
}
