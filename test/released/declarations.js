// Describes TypeScript declarations as JSON Schema, with three more keywords: `calls`, `constructs` and `of`.
import ts from 'typescript';

const { TypeFlags, SymbolFlags, ModifierFlags } = ts;

/** Gives a schema for each file's exports, and the `definitions` that those refer to. */
export function describeDeclarations(files) {
  const program = ts.createProgram(files, {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: ['node'],
  });
  const describer = new Describer(program.getTypeChecker());
  const modules = files.map((file) => describer.module(program.getSourceFile(file)));
  return { modules, definitions: describer.definitions };
}

const isForeign = (symbol) =>
  symbol?.declarations?.every((node) => node.getSourceFile().fileName.includes('/node_modules/'));

const isHidden = ({ valueDeclaration: node }) =>
  node && ts.getCombinedModifierFlags(node) & ModifierFlags.NonPublicAccessibilityModifier;

class Describer {
  definitions = [];
  #numbers = new Map();

  constructor(checker) {
    this.checker = checker;
  }

  module(file) {
    const { checker } = this;
    const [values, types] = [{}, {}];
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(file))) {
      const symbol =
        exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isTypeOnly = exported.declarations.some(ts.isTypeOnlyExportDeclaration);
      if (symbol.flags & SymbolFlags.Value && !isTypeOnly)
        values[exported.name] = this.type(checker.getTypeOfSymbol(symbol));
      if (symbol.flags & SymbolFlags.Type)
        types[exported.name] = this.type(checker.getDeclaredTypeOfSymbol(symbol));
    }
    return {
      values: { type: 'object', properties: values, required: Object.keys(values) },
      types: { type: 'object', properties: types },
    };
  }

  type(type) {
    const { checker } = this;
    const { flags } = type;
    if (flags & (TypeFlags.Any | TypeFlags.Unknown)) return {};
    if (flags & TypeFlags.Instantiable) {
      const constraint = checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.type(constraint) : {};
    }
    if (flags & TypeFlags.BooleanLiteral) return { const: checker.typeToString(type) === 'true' };
    if (type.isLiteral()) return { const: type.value };
    if (flags & TypeFlags.VoidLike) return { type: 'undefined' };
    if (!(flags & TypeFlags.StructuredType)) return { type: checker.typeToString(type) };

    if (!this.#numbers.has(type)) {
      // The number is taken first, because a type may refer to itself.
      this.#numbers.set(type, this.definitions.push(undefined) - 1);
      this.definitions[this.#numbers.get(type)] = this.structure(type);
    }
    return { $ref: this.#numbers.get(type) };
  }

  structure(type) {
    const { checker } = this;
    if (type.isUnion()) return { anyOf: type.types.map((member) => this.type(member)) };
    if (checker.isArrayLikeType(type))
      return { type: 'array', items: this.type(type.getNumberIndexType()) };
    if (
      type.symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface) &&
      isForeign(type.symbol)
    ) {
      const typeArguments = checker
        .getTypeArguments(type)
        .slice(0, type.target?.typeParameters?.length ?? 0);
      return { type: type.symbol.name, of: typeArguments.map((each) => this.type(each)) };
    }

    const members = checker
      .getPropertiesOfType(type)
      .filter((member) => !isHidden(member) && !isForeign(member));
    // A member that is named by a symbol has a serial number in its name.
    const nameOf = ({ name }) => name.replace(/^__(@\w+)@\d+$/, '$1');
    const namesWhere = (test) => members.filter(test).map(nameOf);
    const signatures = (list) =>
      list
        .filter(({ declaration }) => !isHidden({ valueDeclaration: declaration }))
        .map((each) => this.signature(each));
    const rest = type.getStringIndexType();
    return {
      type: 'object',
      properties: Object.fromEntries(
        members.map((member) => [nameOf(member), this.type(checker.getTypeOfSymbol(member))]),
      ),
      required: namesWhere(({ flags }) => !(flags & SymbolFlags.Optional)),
      internal: namesWhere((member) =>
        member.getJsDocTags().some(({ name }) => name === 'internal'),
      ),
      additionalProperties: rest && this.type(rest),
      calls: signatures(type.getCallSignatures()),
      constructs: signatures(type.getConstructSignatures()),
    };
  }

  /** The parameters are described as an object, whose fields are named by position. */
  signature(signature) {
    const { checker } = this;
    const parameters = signature.parameters.map((parameter, index) => ({
      name: `argument ${index + 1}`,
      schema: this.type(checker.getTypeOfSymbol(parameter)),
      isOptional:
        checker.isOptionalParameter(parameter.valueDeclaration) ||
        ts.isRestParameter(parameter.valueDeclaration),
    }));
    return {
      parameters: {
        type: 'object',
        properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
        required: parameters.filter(({ isOptional }) => !isOptional).map(({ name }) => name),
      },
      returns: this.type(signature.getReturnType()),
    };
  }
}
