<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="clstress" tests="{{tests}}" failures="{{failures}}" errors="0" time="{{seconds}}">
{{#suites}}
  <testsuite name="{{target}}" tests="{{tests}}" failures="{{failures}}" errors="0" skipped="{{skipped}}">
    <properties>
      <property name="runs" value="{{runs}}"/>
    </properties>
{{#findings}}
    <testcase classname="clstress.{{target}}" name="{{id}} {{title}}" file="{{file}}">
{{#mark}}
      <skipped message="{{mark}}"/>
{{/mark}}
{{^mark}}
      <failure type="{{kind}}" message="{{actual}}">{{report}}</failure>
{{/mark}}
    </testcase>
{{/findings}}
{{^findings}}
    <testcase classname="clstress.{{target}}" name="no findings"/>
{{/findings}}
  </testsuite>
{{/suites}}
</testsuites>
