#pragma once

namespace ag::grammar {

/// The syntax of Lua 5.4. It is a format, whose hole ends the alternative for a call.
inline constexpr const char* luaGrammar = R"(
token str = /"[^"]*"/;
left 'or';
left 'and';
left '<' '>' '<=' '>=' '~=' '==';
left '|';
left '~';
left '&';
left '<<' '>>';
right '..';
left '+' '-';
left '*' '/' '//' '%';
right UNARY;
right '^';
Block : Statement* ('return' Values? ';'?)? ;
Statement
  : ';' | 'break' | 'goto' id | '::' id '::'
  | (Target % ',') '=' Values
  | Call
  | 'do' Block 'end'
  | 'while' E 'do' Block 'end'
  | 'repeat' Block 'until' E
  | 'if' E 'then' Block ('elseif' E1 'then' Block1)* ('else' Block2)? 'end'
  | 'for' id '=' E1 ',' E2 (',' E3)? 'do' Block 'end'
  | 'for' (id % ',') 'in' Values 'do' Block 'end'
  | 'function' (id % '.') (':' id1)? Body
  | 'local' 'function' id Body
  | 'local' ((id ('<' id1 '>')?) % ',') ('=' Values)?
  ;
Target : id | Prefix '[' E ']' | Prefix '.' id ;
Prefix : Target | Call | '(' E ')' ;
Call : Prefix (':' id)? Arguments {} ;
Arguments : '(' Values? ')' | Table | str ;
Values : E % ',' ;
Body : '(' ((id % ',') (',' '...')? | '...')? ')' Block 'end' ;
Table : '{{' ((Field % (',' | ';')) (',' | ';')?)? '}}' ;
Field : '[' E1 ']' '=' E2 | id '=' E | E ;
E : 'nil' | 'false' | 'true' | num | str | '...' | 'function' Body | Prefix | Table
  | ('not' | '#' | '-' | '~') E1 prec UNARY
  | E1 ('or' | 'and' | '<' | '>' | '<=' | '>=' | '~=' | '==' | '|' | '~' | '&' | '<<' | '>>' | '..' | '+' | '-' | '*'
        | '/' | '//' | '%' | '^') E2
  ;
)";

} // namespace ag::grammar
